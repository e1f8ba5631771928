// The worker ends with its job, so no OpenCL object is released.
#include <CL/cl.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>

#include "harness/support/files.h"
#include "harness/worker/engine.h"
#include "harness/worker/opencl_query.h"

namespace kernport::harness {
namespace {

struct KnownError {
  cl_int code;
  const char* meaning;
  Outcome outcome;
};

constexpr KnownError kKnownErrors[] = {
    {CL_BUILD_PROGRAM_FAILURE, "the program does not compile", Outcome::BuildError},
    {CL_INVALID_PROGRAM_EXECUTABLE, "the program does not compile", Outcome::BuildError},
    {CL_INVALID_BUILD_OPTIONS, "the build options are not valid", Outcome::BuildError},
    {CL_COMPILER_NOT_AVAILABLE, "the device has no compiler", Outcome::BuildError},
    {CL_INVALID_KERNEL_NAME, "the source has no such kernel", Outcome::CaseError},
    {CL_INVALID_ARG_SIZE, "the kernel takes a value of another size", Outcome::CaseError},
    {CL_INVALID_ARG_VALUE, "the kernel takes another kind of value", Outcome::CaseError},
    {CL_INVALID_MEM_OBJECT, "the kernel takes a buffer", Outcome::CaseError},
    {CL_INVALID_WORK_GROUP_SIZE, "the local size is not one that it can take", Outcome::CaseError},
    {CL_INVALID_WORK_ITEM_SIZE, "the local size is too large for the device", Outcome::Unsupported},
    {CL_INVALID_BUFFER_SIZE, "a buffer is too large for the device", Outcome::Unsupported},
    {CL_MEM_OBJECT_ALLOCATION_FAILURE, "the device has too little memory", Outcome::Unsupported},
};

void check(cl_int code, const std::string& action, const std::string& log = "") {
  if (code == CL_SUCCESS) return;
  const auto* known = std::ranges::find(kKnownErrors, code, &KnownError::code);
  const std::string number = "OpenCL error " + std::to_string(code);
  if (known == std::end(kKnownErrors)) throw Failure(Outcome::Crash, action + ": " + number, log);
  throw Failure(known->outcome, action + ": " + known->meaning + " (" + number + ")", log);
}

std::vector<cl_device_id> all_devices() {
  constexpr cl_uint kMost = 256;
  cl_platform_id platforms[kMost];
  cl_uint platform_count = 0;
  clGetPlatformIDs(kMost, platforms, &platform_count);
  std::vector<cl_device_id> devices;
  for (cl_uint i = 0; i < std::min(platform_count, kMost); ++i) {
    cl_device_id found[kMost];
    cl_uint count = 0;
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, kMost, found, &count) != CL_SUCCESS) continue;
    devices.insert(devices.end(), found, found + std::min(count, kMost));
  }
  return devices;
}

const size_t* data_or_null(const std::vector<size_t>& range) { return range.empty() ? nullptr : range.data(); }

class OpenclEngine : public Engine {
 public:
  explicit OpenclEngine(const Job& job) : job_(job) {
    const std::vector<cl_device_id> devices = all_devices();
    if (job.device >= devices.size()) throw Failure(Outcome::Crash, "the device has gone");
    device_ = devices[job.device];
    cl_int code = CL_SUCCESS;
    context_ = clCreateContext(nullptr, 1, &device_, nullptr, nullptr, &code);
    check(code, "making a context");
    queue_ = clCreateCommandQueue(context_, device_, 0, &code);
    check(code, "making a queue");
    for (const JobBuffer& buffer : job.buffers) {
      buffers_.push_back(clCreateBuffer(context_, CL_MEM_READ_WRITE, buffer.bytes, nullptr, &code));
      check(code, "making a buffer");
    }
  }

  void build() override {
    // The worker runs in the source's folder. Drivers disagree on how to quote a path, and "." needs no quotes.
    std::string options = "-I .";
    for (const std::string& option : job_.options) options += " " + option;
    const bool needs_escapes = job_.source.find_first_of("\"\\\n") != std::string::npos;
    const std::string source = (needs_escapes ? "" : "#line 1 \"" + job_.source + "\"\n") + read_source();
    const char* text = source.c_str();
    cl_int code = CL_SUCCESS;
    program_ = clCreateProgramWithSource(context_, 1, &text, nullptr, &code);
    check(code, "making a program");
    code = clBuildProgram(program_, 1, &device_, options.c_str(), nullptr, nullptr);
    check(code, "building " + job_.source, build_log());

    std::map<std::string, cl_kernel> named;
    for (const KernelLaunch& launch : job_.launches) {
      cl_kernel& kernel = named[launch.kernel];
      if (kernel == nullptr) kernel = make_kernel(launch.kernel);
      check_fit(kernel, launch);
      kernels_.push_back(kernel);
    }
  }

  void write(size_t buffer, const std::byte* data) override {
    check(clEnqueueWriteBuffer(queue_, buffers_[buffer], CL_TRUE, 0, job_.buffers[buffer].bytes, data, 0, nullptr,
                               nullptr),
          "writing a buffer");
    check(clFinish(queue_), "writing a buffer");  // a blocking write may return before the data is on the device
  }

  void read(size_t buffer, size_t offset, std::span<std::byte> data) override {
    check(clEnqueueReadBuffer(queue_, buffers_[buffer], CL_TRUE, offset, data.size(), data.data(), 0, nullptr, nullptr),
          "reading a buffer");
  }

  void run() override {
    for (size_t i = 0; i < kernels_.size(); ++i) {
      const KernelLaunch& launch = job_.launches[i];
      set_arguments(kernels_[i], launch);
      const cl_int code = clEnqueueNDRangeKernel(queue_, kernels_[i], launch.global.size(), data_or_null(launch.offset),
                                                 launch.global.data(), data_or_null(launch.local), 0, nullptr, nullptr);
      if (code != CL_SUCCESS) refuse_launch(code, kernels_[i], launch);
    }
    const cl_int code = clFinish(queue_);
    if (code != CL_SUCCESS) check(code, "waiting for the kernels");
  }

 private:
  std::string read_source() const try { return read_text(job_.source); } catch (const std::runtime_error& error) {
    throw Failure(Outcome::CaseError, error.what());
  }

  std::string build_log() const { return query_text(clGetProgramBuildInfo, program_, device_, CL_PROGRAM_BUILD_LOG); }
  static std::string name_of(cl_kernel kernel) { return query_text(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME); }

  cl_kernel make_kernel(std::string name) const {
    if (name.empty()) {
      name = query_text(clGetProgramInfo, program_, CL_PROGRAM_KERNEL_NAMES);
      if (name.empty()) throw Failure(Outcome::CaseError, "the source has no kernel");
      if (name.find(';') != std::string::npos) throw Failure(Outcome::CaseError, "name one of the kernels " + name);
    }
    cl_int code = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program_, name.c_str(), &code);
    check(code, "finding " + name);
    return kernel;
  }

  void check_fit(cl_kernel kernel, const KernelLaunch& launch) const {
    const auto parameters = query<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
    if (parameters != launch.arguments.size()) {
      throw Failure(Outcome::CaseError, name_of(kernel) + " takes " + std::to_string(parameters) + " arguments, not " +
                                            std::to_string(launch.arguments.size()));
    }
    // Some drivers abort at such a launch, rather than refuse it.
    set_arguments(kernel, launch);
    const auto needed = query<cl_ulong>(clGetKernelWorkGroupInfo, kernel, device_, CL_KERNEL_LOCAL_MEM_SIZE);
    const auto present = query<cl_ulong>(clGetDeviceInfo, device_, CL_DEVICE_LOCAL_MEM_SIZE);
    if (needed > present) {
      throw Failure(Outcome::Unsupported, name_of(kernel) + " needs " + std::to_string(needed) +
                                              " bytes of local memory, and the device has " + std::to_string(present));
    }
  }

  void set_arguments(cl_kernel kernel, const KernelLaunch& launch) const {
    for (cl_uint i = 0; i < launch.arguments.size(); ++i) {
      const cl_int code = set_argument(kernel, i, launch.arguments[i]);
      if (code != CL_SUCCESS) check(code, "argument " + std::to_string(i + 1) + " of " + name_of(kernel));
    }
  }

  cl_int set_argument(cl_kernel kernel, cl_uint index, const Argument& argument) const {
    switch (argument.kind) {
      case Argument::Kind::Buffer: return clSetKernelArg(kernel, index, sizeof(cl_mem), &buffers_[argument.number]);
      case Argument::Kind::Null: return clSetKernelArg(kernel, index, sizeof(cl_mem), nullptr);
      case Argument::Kind::Local: return clSetKernelArg(kernel, index, argument.number, nullptr);
      case Argument::Kind::Value: break;
    }
    return clSetKernelArg(kernel, index, argument.value.size(), argument.value.data());
  }

  /// Tells a limit of the device from a mistake in the case.
  void refuse_launch(cl_int code, cl_kernel kernel, const KernelLaunch& launch) const {
    const auto largest = query<size_t>(clGetKernelWorkGroupInfo, kernel, device_, CL_KERNEL_WORK_GROUP_SIZE);
    if (launch.group_size() > largest) {
      throw Failure(Outcome::Unsupported, "a group of " + name_of(kernel) + " can have at most " +
                                              std::to_string(largest) + " work-items here");
    }
    const bool is_version_2 = std::ranges::any_of(job_.options, [](const std::string& option) {
      return option.starts_with("-cl-std=CL2") || option.starts_with("-cl-std=CL3");
    });
    for (size_t d = 0; d < launch.local.size() && code == CL_INVALID_WORK_GROUP_SIZE; ++d) {
      if (launch.global[d] % launch.local[d] == 0) continue;
      throw Failure(is_version_2 ? Outcome::Unsupported : Outcome::CaseError,
                    "the local size of " + name_of(kernel) + " does not divide its global size");
    }
    check(code, "launching " + name_of(kernel), build_log());
  }

  const Job& job_;
  cl_device_id device_;
  cl_context context_;
  cl_command_queue queue_;
  cl_program program_ = nullptr;
  std::vector<cl_mem> buffers_;
  std::vector<cl_kernel> kernels_;  // one for each launch
};

}  // namespace

std::unique_ptr<Engine> make_opencl_engine(const Job& job) { return std::make_unique<OpenclEngine>(job); }

std::vector<Device> list_opencl_devices() {
  std::vector<Device> devices;
  for (cl_device_id id : all_devices()) {
    auto* platform = query<cl_platform_id>(clGetDeviceInfo, id, CL_DEVICE_PLATFORM);
    std::istringstream extensions(query_text(clGetDeviceInfo, id, CL_DEVICE_EXTENSIONS));
    Device device{query_text(clGetPlatformInfo, platform, CL_PLATFORM_NAME),
                  query_text(clGetDeviceInfo, id, CL_DEVICE_NAME),
                  query_text(clGetDeviceInfo, id, CL_DRIVER_VERSION),
                  (query<cl_device_type>(clGetDeviceInfo, id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0,
                  {std::istream_iterator<std::string>(extensions), {}}};
    for (const cl_name_version& feature :
         query_list<cl_name_version>(clGetDeviceInfo, id, CL_DEVICE_OPENCL_C_FEATURES)) {
      device.features.emplace_back(feature.name);
    }
    devices.push_back(std::move(device));
  }
  return devices;
}

}  // namespace kernport::harness
