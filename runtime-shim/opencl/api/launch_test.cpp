#include <cfenv>

#include "runtime-shim/opencl/testing.h"

namespace kernport::opencl {
namespace {

using DriverLaunch = DriverTest;

constexpr const char* kLocalSize = "kernel void k(global int* out) { out[get_global_id(0)] = get_local_size(0); }";

TEST_F(DriverLaunch, TakesArgumentsOfEveryShapeAsTheyWereAtTheEnqueue) {
  cl_kernel kernel = kernel_of(R"(
      typedef struct { char tag; long number; } Pair;
      kernel void k(char small, double16 wide, global int* out, Pair pair, global int* none) {
        *out = small + (int)wide.sf + pair.number + (none == 0);
      })");
  struct Pair {
    char tag;
    long number;
  };
  cl_double16 wide{};
  wide.s[15] = 20;
  cl_mem out = buffer({0});
  set_arguments(kernel, cl_char{10}, wide, out, Pair{0, 300}, cl_mem{});
  cl_event gate = user_event();
  ok(clEnqueueTask(queue, kernel, 1, &gate, nullptr));
  set_arguments(kernel, cl_char{0});
  ok(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read(out), Ints{331});
}

TEST_F(DriverLaunch, IsRightWhenBuffersComeToOverlap) {
  cl_kernel kernel =
      kernel_of("kernel void k(global int* a, global const int* b) { a[32] = 1; a[32] = *b + 1; a[33] = *b; }");
  cl_mem whole = buffer(Ints(64));
  set_arguments(kernel, whole, buffer({5}));
  ok(launch(kernel, 1));
  EXPECT_EQ(read(whole)[33], 5);
  set_arguments(kernel, whole, sub_buffer(whole, {128, 4}));
  ok(launch(kernel, 1));
  EXPECT_EQ(read(whole)[33], 2);
}

TEST_F(DriverLaunch, TakesMoreLocalSizesThanItSpecialisesFor) {
  cl_kernel kernel = kernel_of(R"(
      kernel void k(global int* out, local int* shared) {
        shared[get_local_id(0)] = get_global_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] = shared[get_local_size(0) - 1];
      })");
  ok(clSetKernelArg(kernel, 1, 60 * sizeof(int), nullptr));
  for (const int local : {1, 2, 3, 4, 5, 6, 60, 2}) {
    Ints expected = ramp(60);
    for (int& value : expected) value = value / local * local + local - 1;
    EXPECT_EQ(run(kernel, 60, local), expected) << local;
  }
}

TEST_F(DriverLaunch, AllowsAPartialGroupFromOpenclC2On) {
  EXPECT_EQ(run(kernel_of(kLocalSize, "-cl-std=CL3.0"), 7, 4), (Ints{4, 4, 4, 4, 3, 3, 3}));
  for (const char* options : {"", "-cl-std=CL3.0 -cl-uniform-work-group-size"}) {
    EXPECT_EQ(launch(kernel_of("kernel void k() {}", options), 7, 4), CL_INVALID_WORK_GROUP_SIZE);
  }
}

TEST_F(DriverLaunch, AppliesTheOffset) {
  cl_kernel kernel = kernel_of("kernel void k(global int* out) { out[get_global_id(0)] = get_global_offset(0); }");
  cl_mem out = buffer(Ints(5));
  set_arguments(kernel, out);
  const size_t two = 2;
  ok(clEnqueueNDRangeKernel(queue, kernel, 1, &two, &two, nullptr, 0, nullptr, nullptr));
  EXPECT_EQ(read(out), (Ints{0, 0, 2, 2, 0}));
}

TEST_F(DriverLaunch, RefusesWhatCannotRun) {
  cl_kernel kernel = kernel_of("kernel void k(int number, local int* shared) {}");
  const long wide = 0;
  EXPECT_EQ(clSetKernelArg(kernel, 0, sizeof wide, &wide), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(clSetKernelArg(kernel, 1, sizeof wide, &wide), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(clSetKernelArg(kernel, 2, sizeof wide, &wide), CL_INVALID_ARG_INDEX);
  EXPECT_EQ(launch(kernel, 1), CL_INVALID_KERNEL_ARGS);
  set_arguments(kernel, 1);
  EXPECT_EQ(launch(kernel, 8192, 8192), CL_INVALID_WORK_ITEM_SIZE);
  ok(clSetKernelArg(kernel, 1, ~size_t{0}, nullptr));
  EXPECT_EQ(launch(kernel, 1), CL_OUT_OF_RESOURCES);
}

TEST_F(DriverLaunch, FollowsPointersInSharedMemory) {
  cl_kernel kernel = kernel_of(
      "typedef struct { global int* to; } Link; kernel void k(global Link* link) { *link->to = 8; }", "-cl-std=CL3.0");
  auto* target = static_cast<int*>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof(int), 0));
  auto* link = static_cast<int**>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof(int*), 0));
  *link = target;
  ok(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof target, &target));
  ok(clSetKernelArgSVMPointer(kernel, 0, link));
  ok(launch(kernel, 1));
  ok(clFinish(queue));
  EXPECT_EQ(*target, 8);
  clSVMFree(context, target);
  clSVMFree(context, link);
}

TEST_F(DriverLaunch, RefusesAnArgumentThatWasReleased) {
  cl_kernel kernel = kernel_of(kLocalSize);
  cl_mem gone = clCreateBuffer(context, 0, 4, nullptr, nullptr);
  set_arguments(kernel, gone);
  ok(clReleaseMemObject(gone));
  EXPECT_EQ(launch(kernel, 1), CL_INVALID_KERNEL_ARGS);
}

TEST_F(DriverLaunch, SharesVariablesWithinAProgramOnly) {
  const char* source = R"(
      global int counter = 5;
      kernel void k(global int* out) { *out = ++counter; }
      kernel void twice(global int* out) { *out = counter *= 2; })";
  cl_kernel first = kernel_of(source, "-cl-std=CL3.0");
  EXPECT_EQ(run(first, 1), Ints{6});
  EXPECT_EQ(run(kernel_in(info<cl_program>(clGetKernelInfo, first, CL_KERNEL_PROGRAM), "twice"), 1), Ints{12});
  EXPECT_EQ(run(kernel_of(source, "-cl-std=CL3.0"), 1), Ints{6});
}

TEST_F(DriverLaunch, RoundsToNearestWhateverTheHostDoes) {
  cl_kernel kernel = kernel_of("kernel void k(global int* out) { *out = (int)(16777216.0f + (float)(*out + 1)); }");
  std::fesetround(FE_UPWARD);
  const Ints result = run(kernel, 1);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(result, Ints{16777216});
}

}  // namespace
}  // namespace kernport::opencl
