// The three functions that the library exports. The ICD loader reaches all others through the dispatch table.
#include <string_view>

#include "runtime-shim/opencl/api/platform.h"

namespace kernport::opencl {
namespace {

void refuse_absent_features(cl_icd_dispatch& table) {
  const auto refuse_all = [](auto&... slots) { (refuse(slots), ...); };
  refuse_all(table.clSetCommandQueueProperty, table.clSetDefaultDeviceCommandQueue, table.clCreatePipe,
             table.clCreateProgramWithIL, table.clSetProgramSpecializationConstant, table.clSetProgramReleaseCallback,
             table.clCreateSubDevicesEXT, table.clRetainDeviceEXT, table.clReleaseDeviceEXT);
  table.clGetPipeInfo = [](cl_mem, cl_pipe_info, size_t, void*, size_t*) { return CL_INVALID_MEM_OBJECT; };
  refuse_all(table.clCreateFromGLBuffer, table.clCreateFromGLTexture, table.clCreateFromGLTexture2D,
             table.clCreateFromGLTexture3D, table.clCreateFromGLRenderbuffer, table.clGetGLObjectInfo,
             table.clGetGLTextureInfo, table.clEnqueueAcquireGLObjects, table.clEnqueueReleaseGLObjects,
             table.clGetGLContextInfoKHR, table.clCreateEventFromGLsyncKHR, table.clCreateFromEGLImageKHR,
             table.clEnqueueAcquireEGLObjectsKHR, table.clEnqueueReleaseEGLObjectsKHR,
             table.clCreateEventFromEGLSyncKHR);
}

void* find_function(const char* name);

const cl_icd_dispatch& filled_table() {
  static const cl_icd_dispatch& filled = []() -> cl_icd_dispatch& {
    for (const auto add : {add_platform_entries, add_device_entries, add_context_entries, add_queue_entries,
                           add_memory_entries, add_buffer_command_entries, add_image_entries, add_shared_memory_entries,
                           add_program_entries, add_kernel_entries, add_launch_entries, refuse_absent_features}) {
      add(dispatch_table);
    }
    dispatch_table.clGetExtensionFunctionAddress = find_function;
    dispatch_table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
      return platform == &Platform::instance() ? find_function(name) : nullptr;
    };
    return dispatch_table;
  }();
  return filled;
}

void* find_function(const char* name) {
  const cl_icd_dispatch& table = filled_table();
  const std::string_view wanted = name ? name : "";
  if (wanted == "clIcdGetPlatformIDsKHR") return reinterpret_cast<void*>(table.clGetPlatformIDs);
  if (wanted == "clGetPlatformInfo") return reinterpret_cast<void*>(table.clGetPlatformInfo);
  if (wanted == "clGetKernelSubGroupInfoKHR") return reinterpret_cast<void*>(table.clGetKernelSubGroupInfoKHR);
  return nullptr;
}

}  // namespace
}  // namespace kernport::opencl

cl_int clIcdGetPlatformIDsKHR(cl_uint num_entries, cl_platform_id* platforms, cl_uint* num_platforms) {
  return kernport::opencl::filled_table().clGetPlatformIDs(num_entries, platforms, num_platforms);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name, size_t param_value_size,
                         void* param_value, size_t* param_value_size_ret) {
  return kernport::opencl::filled_table().clGetPlatformInfo(platform, param_name, param_value_size, param_value,
                                                            param_value_size_ret);
}

void* clGetExtensionFunctionAddress(const char* func_name) { return kernport::opencl::find_function(func_name); }
