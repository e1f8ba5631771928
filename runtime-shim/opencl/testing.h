// A fixture that uses the driver as applications do, through the ICD loader.
#pragma once

#include <CL/cl.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace kernport::opencl {

using Ints = std::vector<int>;

inline void ok(cl_int status) {
  if (status != CL_SUCCESS) throw std::runtime_error("OpenCL error " + std::to_string(status));
}

/// The error of a call that creates something.
template <class Function, class... Arguments>
cl_int error_of(Function function, Arguments... arguments) {
  cl_int error = CL_SUCCESS;
  function(arguments..., &error);
  return error;
}

/// The answer of a clGet...Info call.
template <class T, class Query, class... Subject>
T info(Query query, Subject... subject) {
  if constexpr (std::is_same_v<T, std::string>) {
    size_t size = 0;
    ok(query(subject..., 0, nullptr, &size));
    std::vector<char> text(size);
    ok(query(subject..., size, text.data(), nullptr));
    return text.data();
  } else {
    T answer{};
    ok(query(subject..., sizeof(T), &answer, nullptr));  // NOLINT(bugprone-sizeof-expression): handles are pointers
    return answer;
  }
}

inline Ints ramp(size_t count) {
  Ints values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string pattern = testing::TempDir() + "kernport tést XXXXXX";
    path = mkdtemp(pattern.data());
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { std::filesystem::remove_all(path); }

  std::filesystem::path path;
};

class DriverTest : public testing::Test {
 protected:
  DriverTest() {
    setenv("OCL_ICD_VENDORS", KERNPORT_TEST_BUILD_DIR "/etc/OpenCL/vendors", 1);
    ok(clGetPlatformIDs(1, &platform, nullptr));
    ok(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, nullptr));
    context = make(clReleaseContext, clCreateContext, nullptr, 1, &device, nullptr, nullptr);
    queue = new_queue(0);
  }
  ~DriverTest() override {
    for (; !cleanups_.empty(); cleanups_.pop_back()) EXPECT_EQ(cleanups_.back()(), CL_SUCCESS);
  }

  /// Creates an object that lasts until the end of the test.
  template <class Handle, class Create, class... Arguments>
  Handle make(cl_int (*release)(Handle), Create create, Arguments... arguments) {
    cl_int error = CL_SUCCESS;
    Handle handle = create(arguments..., &error);
    ok(error);
    cleanups_.emplace_back([=] { return release(handle); });
    return handle;
  }

  cl_command_queue new_queue(cl_command_queue_properties flags) {
    return make(clReleaseCommandQueue, clCreateCommandQueue, context, device, flags);
  }
  cl_event user_event() { return make(clReleaseEvent, clCreateUserEvent, context); }

  cl_mem buffer(Ints values, cl_mem_flags flags = 0) {
    return make(clReleaseMemObject, clCreateBuffer, context, flags | CL_MEM_COPY_HOST_PTR, values.size() * sizeof(int),
                values.data());
  }
  cl_mem sub_buffer(cl_mem parent, cl_buffer_region region, cl_mem_flags flags = 0) {
    return make(clReleaseMemObject, clCreateSubBuffer, parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region);
  }
  Ints read(cl_mem buffer) const {
    Ints values(info<size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE) / sizeof(int));
    ok(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, values.size() * sizeof(int), values.data(), 0, nullptr, nullptr));
    return values;
  }

  cl_program program_of(const char* source) {
    return make(clReleaseProgram, clCreateProgramWithSource, context, 1, &source, nullptr);
  }
  std::string log_of(cl_program program) const {
    return info<std::string>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
  }
  cl_kernel kernel_in(cl_program program, const char* name = "k") {
    return make(clReleaseKernel, clCreateKernel, program, name);
  }
  /// Builds `source`, and gives its kernel `k`.
  cl_kernel kernel_of(const char* source, const std::string& options = "") {
    cl_program program = program_of(source);
    if (clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr) != CL_SUCCESS) {
      throw std::runtime_error(log_of(program));
    }
    return kernel_in(program);
  }

  template <class... Values>
  static void set_arguments(cl_kernel kernel, Values... values) {
    cl_uint index = 0;
    (ok(clSetKernelArg(kernel, index++, sizeof(Values), &values)), ...);  // NOLINT(bugprone-sizeof-expression)
  }
  cl_int launch(cl_kernel kernel, size_t global, size_t local = 0) const {
    return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global, local ? &local : nullptr, 0, nullptr, nullptr);
  }
  /// What a kernel with one parameter leaves in a buffer of zeros, with an element for each work-item.
  Ints run(cl_kernel kernel, size_t global, size_t local = 0) {
    cl_mem output = buffer(Ints(global));
    set_arguments(kernel, output);
    ok(launch(kernel, global, local));
    return read(output);
  }

  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;

 private:
  std::vector<std::function<cl_int()>> cleanups_;
};

}  // namespace kernport::opencl
