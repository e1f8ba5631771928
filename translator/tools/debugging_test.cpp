// `kernport debug` and `kernport check`, on a program that reads its kernel from a file.
#include <gmock/gmock.h>

#include "harness/support/process.h"

namespace kernport::harness {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* kKernport = KERNPORT_TEST_BUILD_DIR "/bin/kernport";
constexpr const char* kHost = R"(#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
int main(void) {
  static char text[4096];
  const char* source = text;
  fread(text, 1, sizeof text - 1, fopen("kernels/k.cl", "rb"));
  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, 0);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, 0);
  cl_context context = clCreateContext(0, 1, &device, 0, 0, 0);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, 0);
  cl_program program = clCreateProgramWithSource(context, 1, &source, 0, 0);
  clBuildProgram(program, 0, 0, "", 0, 0);
  cl_kernel kernel = clCreateKernel(program, "k", 0);
  cl_mem out = clCreateBuffer(context, 0, 64 * sizeof(float), 0, 0);
  clSetKernelArg(kernel, 0, sizeof out, &out);
  size_t global = 64, local = 16;
  return clEnqueueNDRangeKernel(queue, kernel, 1, 0, &global, &local, 0, 0, 0) || clFinish(queue);
})";

class Debugging : public testing::Test {
 protected:
  void SetUp() override {
    write_file(folder.path() / "host.c", kHost);
    ASSERT_EQ(run({"clang-22", "-w", "host.c", "-lOpenCL", "-o", "host"}), 0) << said;
  }

  int run(std::vector<std::string> arguments) {
    Process process({.arguments = std::move(arguments), .folder = folder.path()});
    const int status = process.wait(Seconds(300)).value().status;
    said = process.output() + process.errors();
    return status;
  }

  void set_kernel(const std::string& text) { write_file(folder.path() / "kernels/k.cl", text); }

  TemporaryFolder folder;
  std::string said;
};

TEST_F(Debugging, GdbStopsForOneWorkItemAndSteps) {
  set_kernel(R"(kernel void k(global float* out) {
  int i = get_global_id(0);
  float2 pair = (float2)(i, 0.5f);
  barrier(CLK_GLOBAL_MEM_FENCE);
  float product = pair.x * pair.y;
  out[i] = product;
})");
  std::vector<std::string> command{kKernport, "debug"};
  for (const char* line : {"break k.cl:5 if global_id[0] == 37", "run", "print pair", "next", "print product"})
    command.insert(command.end(), {"--ex", line});
  command.insert(command.end(), {"--", "./host"});
  EXPECT_EQ(run(command), 0);
  EXPECT_THAT(said, AllOf(HasSubstr("kernels/k.cl:5"), HasSubstr("{s = {37, 0.5}}"),
                          HasSubstr("6\t  out[i] = product;"), HasSubstr("18.5")));
}

TEST_F(Debugging, CheckNamesTheFileAndFails) {
  set_kernel("kernel void k(global float* out) {\n  out[get_global_id(0)] = 1;\n}");
  EXPECT_EQ(run({kKernport, "check", "--", "./host"}), 0) << said;
  set_kernel("kernel void k(global float* out) {\n  out[get_global_id(0) + 1] = 1;\n}");
  EXPECT_EQ(run({kKernport, "check", "--", "./host"}), 1);
  EXPECT_THAT(said, AllOf(HasSubstr("kernels/k.cl:2:3: error: out-of-bounds access in kernel 'k', work-item (63)"),
                          HasSubstr("1 fault found")));
  EXPECT_EQ(run({kKernport, "check", "--", "sh", "-c", "exit 3"}), 3);
}

}  // namespace
}  // namespace kernport::harness
