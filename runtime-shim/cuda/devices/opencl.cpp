// An OpenCL device. Device pointers are SVM pointers.
#include <map>

#include "runtime-shim/cuda/core/device.h"
#include "runtime-shim/cuda/core/error.h"
#include "runtime-shim/cuda/core/interface.h"
#include "runtime-shim/cuda/devices/opencl_choice.h"

namespace kernport::cuda {
namespace {

void check(cl_int status, const std::string_view what, cudaError_t code = cudaErrorLaunchFailure) {
  if (status != CL_SUCCESS) fail_loudly(code, "OpenCL error " + std::to_string(status) + " in " + std::string(what));
}

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

class OpenclMarker : public Marker {
 public:
  explicit OpenclMarker(cl_event event) : event_(event, clReleaseEvent) {}

  bool is_reached() override {
    cl_int status = CL_COMPLETE;
    check(clGetEventInfo(event_.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr), "a query");
    if (status < 0) check(status, "a command");
    return status == CL_COMPLETE;
  }

  void wait() override {
    cl_event event = event_.get();
    check(clWaitForEvents(1, &event), "a command");
  }

  int64_t nanoseconds() override {
    cl_ulong time = 0;
    check(clGetEventProfilingInfo(event_.get(), CL_PROFILING_COMMAND_END, sizeof time, &time, nullptr),
          "a query of the time", cudaErrorUnknown);
    return static_cast<int64_t>(time);
  }

 private:
  Owned<cl_event> event_;
};

class OpenclKernel : public DeviceKernel {
 public:
  OpenclKernel(cl_command_queue queue, cl_kernel kernel, const std::string& name)
      : queue_(queue), kernel_(kernel, clReleaseKernel), purpose_("the launch of '" + name + "'") {}

  void launch(const Dispatch& dispatch) override {
    cl_uint index = 0;
    for (const Argument& argument : dispatch.arguments) {
      check(argument.kind == Argument::Kind::Pointer
                ? clSetKernelArgSVMPointer(kernel_.get(), index, argument.data)
                : clSetKernelArg(kernel_.get(), index, argument.size, argument.data),
            purpose_, cudaErrorInvalidValue);
      ++index;
    }
    if (const std::vector<void*>& others = dispatch.also_reachable; !others.empty()) {
      check(clSetKernelExecInfo(kernel_.get(), CL_KERNEL_EXEC_INFO_SVM_PTRS, others.size() * sizeof(void*),
                                others.data()),
            purpose_, cudaErrorInvalidValue);
    }
    size_t global[3];
    for (size_t d = 0; d < 3; ++d) global[d] = dispatch.grid[d] * dispatch.block[d];
    check(clEnqueueNDRangeKernel(queue_, kernel_.get(), 3, nullptr, global, dispatch.block.data(), 0, nullptr, nullptr),
          purpose_, cudaErrorLaunchOutOfResources);
    check(clFlush(queue_), purpose_);
  }

 private:
  cl_command_queue queue_;
  Owned<cl_kernel> kernel_;
  std::string purpose_;
};

/// It lasts as long as the process, and so releases nothing.
class OpenclDevice : public Device {
 public:
  explicit OpenclDevice(cl_device_id device) : device_(device) {
    cl_int status = CL_SUCCESS;
    context_ = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
    check(status, "creating a context", cudaErrorInitializationError);
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    queue_ = clCreateCommandQueueWithProperties(context_, device, properties, &status);
    check(status, "creating a queue", cudaErrorInitializationError);

    const auto svm = device_value<cl_device_svm_capabilities>(device, CL_DEVICE_SVM_CAPABILITIES);
    info_.name = text_of(clGetDeviceInfo, device, CL_DEVICE_NAME);
    info_.memory_bytes = device_value<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE);
    info_.shared_bytes = device_value<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
    info_.cache_bytes = device_value<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    info_.max_threads = device_value<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    info_.processors = device_value<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS);
    info_.clock_mhz = device_value<cl_uint>(device, CL_DEVICE_MAX_CLOCK_FREQUENCY);
    info_.has_coherent_allocations = (svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0;
    info_.reaches_host_memory = (svm & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) != 0;
  }

  const DeviceInfo& info() const override { return info_; }

  void* allocate(size_t size, bool coherent) override {
    const cl_svm_mem_flags flags = CL_MEM_READ_WRITE | (coherent ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0);
    // A driver may refuse an alignment that is more than its largest type's.
    void* address = clSVMAlloc(context_, flags, size, kAllocationAlignment);
    return address != nullptr ? address : clSVMAlloc(context_, flags, size, 0);
  }

  void release(void* allocation) override { clSVMFree(context_, allocation); }

  void map(void* allocation, size_t size) override {
    check(clEnqueueSVMMap(queue_, CL_FALSE, CL_MAP_READ | CL_MAP_WRITE, allocation, size, 0, nullptr, nullptr),
          "mapping managed memory");
  }

  void unmap(void* allocation) override {
    check(clEnqueueSVMUnmap(queue_, allocation, 0, nullptr, nullptr), "unmapping managed memory");
  }

  void copy(void* target, const void* source, size_t size) override {
    check(clEnqueueSVMMemcpy(queue_, CL_FALSE, target, source, size, 0, nullptr, nullptr), "a copy");
  }

  void fill(void* target, unsigned char byte, size_t size) override {
    // Drivers fill faster with a longer pattern.
    const cl_uint pattern = byte * 0x01010101U;
    const bool is_aligned = (reinterpret_cast<size_t>(target) | size) % sizeof pattern == 0;
    check(clEnqueueSVMMemFill(queue_, target, &pattern, is_aligned ? sizeof pattern : 1, size, 0, nullptr, nullptr),
          "a fill");
  }

  void prepare(const Program& program) override {
    const auto [entry, is_new] = builds_.try_emplace(&program);
    if (!is_new) return;
    Build& build = entry->second;
    const char* text = program.text;
    build.handle = clCreateProgramWithSource(context_, 1, &text, nullptr, &build.status);
    if (build.status == CL_SUCCESS)
      build.status = clBuildProgram(build.handle, 1, &device_, build_options(text).c_str(), nullptr, nullptr);
  }

  std::unique_ptr<DeviceKernel> load(const Program& program, const std::string& kernel) override {
    prepare(program);
    const Build& build = builds_.at(&program);
    if (build.status != CL_SUCCESS) {
      fail_loudly(cudaErrorNoKernelImageForDevice,
                  "the device code does not build for " + info_.name + ":\n" +
                      text_of(clGetProgramBuildInfo, build.handle, device_, CL_PROGRAM_BUILD_LOG));
    }
    cl_int status = CL_SUCCESS;
    cl_kernel handle = clCreateKernel(build.handle, kernel.c_str(), &status);
    check(status, "loading '" + kernel + "'", cudaErrorInvalidDeviceFunction);
    return std::make_unique<OpenclKernel>(queue_, handle, kernel);
  }

  std::unique_ptr<Marker> mark() override {
    cl_event event = nullptr;
    check(clEnqueueMarkerWithWaitList(queue_, 0, nullptr, &event), "recording an event");
    auto marker = std::make_unique<OpenclMarker>(event);
    check(clFlush(queue_), "recording an event");
    return marker;
  }

  void finish() override { check(clFinish(queue_), "a command"); }

 private:
  std::string build_options(std::string_view text) const {
    const bool is_opencl_2 = text_of(clGetDeviceInfo, device_, CL_DEVICE_VERSION).rfind("OpenCL 2", 0) == 0;
    std::string options = is_opencl_2 ? "-w -cl-std=CL2.0" : "-w -cl-std=CL3.0";
    if ((device_value<cl_device_fp_config>(device_, CL_DEVICE_SINGLE_FP_CONFIG) &
         CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0) {
      options += " -cl-fp32-correctly-rounded-divide-sqrt";
    }
    return text.rfind(kDebugLine, 0) == 0 ? options + " -g" : options;
  }

  struct Build {
    cl_program handle = nullptr;
    cl_int status = CL_SUCCESS;
  };

  cl_device_id device_;
  cl_context context_;
  cl_command_queue queue_;
  DeviceInfo info_;
  std::map<const Program*, Build> builds_;
};

}  // namespace

std::unique_ptr<Device> open_device() { return std::make_unique<OpenclDevice>(choose_opencl_device()); }

}  // namespace kernport::cuda
