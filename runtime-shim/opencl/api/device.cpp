// What a device says of itself. Optional features follow from its lists of extensions and features.
#include <fmt/format.h>

#include "runtime-shim/opencl/api/platform.h"
#include "runtime-shim/opencl/core/image.h"
#include "runtime-shim/opencl/core/queue.h"

namespace kernport::opencl {
namespace {

constexpr cl_device_fp_config kIeeeArithmetic =
    CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA;

// From cl_ext_float_atomics, which Debian 12's headers lack.
constexpr cl_device_info kSingleAtomicsQuery = 0x4231;
constexpr cl_device_info kDoubleAtomicsQuery = 0x4232;
constexpr cl_device_info kHalfAtomicsQuery = 0x4233;
constexpr cl_bitfield kAtomicAddMinMax = 0x60006;  // in global and in local memory

cl_device_atomic_capabilities atomic_capabilities(const DeviceProperties& device) {
  const auto when = [&](const char* feature, cl_bitfield bit) { return device.has(feature) ? bit : 0; };
  return CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
         when("__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_ORDER_ACQ_REL) |
         when("__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST) |
         when("__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_SCOPE_DEVICE) |
         when("__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES);
}

std::vector<cl_name_version> language_versions() {
  std::vector<cl_name_version> versions;
  for (const cl_version version :
       {CL_MAKE_VERSION(1, 0, 0), CL_MAKE_VERSION(1, 1, 0), CL_MAKE_VERSION(1, 2, 0), CL_MAKE_VERSION(3, 0, 0)}) {
    versions.push_back({version, "OpenCL C"});
  }
  return versions;
}

// NOLINTBEGIN(bugprone-branch-clone): answers are grouped by subject, and some happen to be equal
void answer_image_query(const DeviceProperties& device, cl_device_info name, const Answer& answer) {
  const bool has_images = device.has("__opencl_c_images");
  const auto limit = [&](size_t value) { return has_images ? value : 0; };
  switch (name) {
    case CL_DEVICE_IMAGE_SUPPORT: return answer.value<cl_bool>(has_images);
    case CL_DEVICE_MAX_READ_IMAGE_ARGS:
    case CL_DEVICE_MAX_WRITE_IMAGE_ARGS: return answer.value<cl_uint>(limit(128));
    case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS:
      return answer.value<cl_uint>(device.has("__opencl_c_read_write_images") ? 128 : 0);
    case CL_DEVICE_MAX_SAMPLERS: return answer.value<cl_uint>(limit(32));
    case CL_DEVICE_IMAGE2D_MAX_WIDTH:
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT: return answer.value<size_t>(limit(kMaxImage2dSide));
    case CL_DEVICE_IMAGE3D_MAX_WIDTH:
    case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
    case CL_DEVICE_IMAGE3D_MAX_DEPTH: return answer.value<size_t>(limit(kMaxImage3dSide));
    case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE: return answer.value<size_t>(limit(kMaxImageBufferPixels));
    case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: return answer.value<size_t>(limit(kMaxImageLayers));
    case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
    case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT: return answer.value<cl_uint>(0);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

void get_device_info(cl_device_id handle, cl_device_info name, const Answer& answer) {
  const DeviceProperties& device = from<Device>(handle).properties();
  const auto lanes = [&](cl_uint bytes, bool exists = true) {
    answer.value<cl_uint>(exists ? std::min(device.vector_bytes / bytes, 16U) : 0);
  };
  switch (name) {
    case CL_DEVICE_PLATFORM: return answer.value<cl_platform_id>(&Platform::instance());
    case CL_DEVICE_TYPE: return answer.value<cl_device_type>(Platform::type_of(from<Device>(handle)));
    case CL_DEVICE_NAME: return answer.text(device.name);
    case CL_DEVICE_VENDOR: return answer.text("Kernport");
    case CL_DEVICE_VENDOR_ID: return answer.value<cl_uint>(0);
    case CL_DEVICE_PROFILE: return answer.text("FULL_PROFILE");
    case CL_DEVICE_VERSION: return answer.text(kVersionText);
    case CL_DEVICE_NUMERIC_VERSION: return answer.value<cl_version>(CL_MAKE_VERSION(3, 0, 0));
    case CL_DRIVER_VERSION: return answer.text(KERNPORT_VERSION);
    case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: return answer.text("v0000-01-01-00");
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_LINKER_AVAILABLE:
    case CL_DEVICE_ENDIAN_LITTLE:
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
    case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: return answer.value<cl_bool>(CL_TRUE);

    // The language.
    case CL_DEVICE_OPENCL_C_VERSION: return answer.text("OpenCL C 1.2 Kernport");
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS: return answer.list(language_versions());
    case CL_DEVICE_OPENCL_C_FEATURES: return answer.list(with_version(device.features, CL_MAKE_VERSION(3, 0, 0)));
    case CL_DEVICE_EXTENSIONS: return answer.text(fmt::format("{}", fmt::join(device.extensions, " ")));
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
      return answer.list(with_version(device.extensions, CL_MAKE_VERSION(1, 0, 0)));
    case CL_DEVICE_SINGLE_FP_CONFIG:
      return answer.value<cl_device_fp_config>(kIeeeArithmetic | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
    case CL_DEVICE_DOUBLE_FP_CONFIG:
      return answer.value<cl_device_fp_config>(device.has("cl_khr_fp64") ? kIeeeArithmetic : 0);
    case CL_DEVICE_HALF_FP_CONFIG:
      return answer.value<cl_device_fp_config>(
          device.has("cl_khr_fp16") ? CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST : 0);
    case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES:
      return answer.value<cl_device_atomic_capabilities>(atomic_capabilities(device));
    case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
      return answer.value<cl_device_atomic_capabilities>(atomic_capabilities(device) | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
                                                         CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM);
    case kSingleAtomicsQuery:
    case kDoubleAtomicsQuery:
      require(device.has("cl_ext_float_atomics"), CL_INVALID_VALUE);
      return answer.value<cl_bitfield>(kAtomicAddMinMax);
    case kHalfAtomicsQuery:
      require(device.has("cl_ext_float_atomics"), CL_INVALID_VALUE);
      return answer.value<cl_bitfield>(0);
    case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
      return answer.value<cl_bool>(device.has("__opencl_c_generic_address_space"));
    case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
      return answer.value<cl_bool>(device.has("__opencl_c_work_group_collective_functions"));
    case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
    case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE:
      return answer.value<size_t>(device.has("__opencl_c_program_scope_global_variables") ? size_t{16} << 20 : 0);
    case CL_DEVICE_PRINTF_BUFFER_SIZE: return answer.value<size_t>(size_t{16} << 20);

    // Execution.
    case CL_DEVICE_MAX_COMPUTE_UNITS: return answer.value<cl_uint>(device.compute_units);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY: return answer.value<cl_uint>(device.clock_mhz);
    case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: return answer.value<cl_uint>(3);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return answer.value<size_t>(device.max_group_size);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return answer.list(std::vector<size_t>(3, device.max_group_size));
    case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return answer.value<size_t>(kPreferredGroupMultiple);
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT: return answer.value<cl_bool>(CL_TRUE);
    case CL_DEVICE_MAX_NUM_SUB_GROUPS:
      return answer.value<cl_uint>(device.has("__opencl_c_subgroups") ? device.max_group_size / kSubGroupSize : 0);
    case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS: return answer.value<cl_bool>(device.has("cl_khr_subgroups"));
    case CL_DEVICE_EXECUTION_CAPABILITIES:
      return answer.value<cl_device_exec_capabilities>(CL_EXEC_KERNEL | CL_EXEC_NATIVE_KERNEL);
    case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: return answer.value<cl_command_queue_properties>(Queue::kSupportedFlags);
    case CL_DEVICE_PROFILING_TIMER_RESOLUTION: return answer.value<size_t>(1);
    case CL_DEVICE_MAX_PARAMETER_SIZE: return answer.value<size_t>(4096);

    // Work-items are what fills the vector lanes, so kernels gain nothing from vector types of their own.
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT: return answer.value<cl_uint>(1);
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE: return answer.value<cl_uint>(device.has("cl_khr_fp64"));
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF: return answer.value<cl_uint>(device.has("cl_khr_fp16"));
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR: return lanes(1);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT: return lanes(2);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: return lanes(4);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG: return lanes(8);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: return lanes(8, device.has("cl_khr_fp64"));
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF: return lanes(2, device.has("cl_khr_fp16"));

    // Memory.
    case CL_DEVICE_ADDRESS_BITS: return answer.value<cl_uint>(sizeof(void*) * 8);
    case CL_DEVICE_GLOBAL_MEM_SIZE: return answer.value<cl_ulong>(device.memory_bytes);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return answer.value<cl_ulong>(device.max_allocation_bytes);
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return answer.value<cl_uint>(kBufferAlignment * 8);
    case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: return answer.value<cl_uint>(kBufferAlignment);
    case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: return answer.value<cl_device_mem_cache_type>(CL_READ_WRITE_CACHE);
    case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: return answer.value<cl_uint>(device.cache_line_bytes);
    case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: return answer.value<cl_ulong>(device.cache_bytes);
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: return answer.value<cl_ulong>(size_t{16} << 20);
    case CL_DEVICE_MAX_CONSTANT_ARGS: return answer.value<cl_uint>(64);
    case CL_DEVICE_LOCAL_MEM_TYPE:
      return answer.value<cl_device_local_mem_type>(device.type == CL_DEVICE_TYPE_CPU ? CL_GLOBAL : CL_LOCAL);
    case CL_DEVICE_LOCAL_MEM_SIZE: return answer.value<cl_ulong>(device.local_memory_bytes);
    case CL_DEVICE_SVM_CAPABILITIES:
      return answer.value<cl_device_svm_capabilities>(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER |
                                                      CL_DEVICE_SVM_FINE_GRAIN_BUFFER);
    case CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT:
    case CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT:
    case CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT: return answer.value<cl_uint>(0);

    // What is absent: sub-devices, queues on the device, pipes, built-in kernels and intermediate languages.
    case CL_DEVICE_PARENT_DEVICE: return answer.value<cl_device_id>(nullptr);
    case CL_DEVICE_REFERENCE_COUNT: return answer.value<cl_uint>(1);
    case CL_DEVICE_PARTITION_PROPERTIES: return answer.value<cl_device_partition_property>(0);
    case CL_DEVICE_PARTITION_AFFINITY_DOMAIN:
    case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:
    case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES: return answer.value<cl_bitfield>(0);
    case CL_DEVICE_PARTITION_MAX_SUB_DEVICES:
    case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE:
    case CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE:
    case CL_DEVICE_MAX_ON_DEVICE_QUEUES:
    case CL_DEVICE_MAX_ON_DEVICE_EVENTS:
    case CL_DEVICE_MAX_PIPE_ARGS:
    case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
    case CL_DEVICE_PIPE_MAX_PACKET_SIZE: return answer.value<cl_uint>(0);
    case CL_DEVICE_PIPE_SUPPORT:
    case CL_DEVICE_ERROR_CORRECTION_SUPPORT: return answer.value<cl_bool>(CL_FALSE);
    case CL_DEVICE_BUILT_IN_KERNELS:
    case CL_DEVICE_IL_VERSION: return answer.text("");
    case CL_DEVICE_PARTITION_TYPE:
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
    case CL_DEVICE_ILS_WITH_VERSION: return answer.bytes(nullptr, 0);
    default: return answer_image_query(device, name, answer);
  }
}
// NOLINTEND(bugprone-branch-clone)

void check_device(cl_device_id device) { from<Device>(device); }

void create_sub_devices(cl_device_id device, const cl_device_partition_property*, cl_uint, cl_device_id*, cl_uint*) {
  from<Device>(device);
  throw ApiError{CL_INVALID_VALUE};
}

}  // namespace

void add_device_entries(cl_icd_dispatch& table) {
  table.clGetDeviceInfo = kQuery<get_device_info>;
  table.clRetainDevice = kEntry<check_device>;
  table.clReleaseDevice = kEntry<check_device>;
  table.clCreateSubDevices = kEntry<create_sub_devices>;
}

}  // namespace kernport::opencl
