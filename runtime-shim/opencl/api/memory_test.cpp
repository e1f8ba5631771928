#include <array>
#include <limits>

#include "runtime-shim/opencl/testing.h"

namespace kernport::opencl {
namespace {

using DriverMemory = DriverTest;
using Triple = std::array<size_t, 3>;

TEST_F(DriverMemory, MovesLargeBuffersWhole) {
  const Ints values = ramp((size_t{3} << 20) + 5);
  cl_mem copy = buffer(Ints(values.size()));
  ok(clEnqueueCopyBuffer(queue, buffer(values), copy, 0, 0, values.size() * sizeof(int), 0, nullptr, nullptr));
  EXPECT_TRUE(read(copy) == values);
}

TEST_F(DriverMemory, FillsOnlyItsRange) {
  cl_mem target = buffer(Ints(10006, -1));
  const std::array pattern = {1, 2};
  ok(clEnqueueFillBuffer(queue, target, pattern.data(), sizeof pattern, 8, 10002 * sizeof(int), 0, nullptr, nullptr));
  Ints expected(10006, -1);
  for (size_t i = 2; i < 10004; ++i) expected[i] = pattern[i % 2];
  EXPECT_EQ(read(target), expected);
  EXPECT_EQ(clEnqueueFillBuffer(queue, target, pattern.data(), 8, 4, 8, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

TEST_F(DriverMemory, CopiesRectanglesThatInterleaveButDoNotMeet) {
  cl_mem grid = buffer(ramp(12));
  const auto copy = [&](Triple to) {
    return clEnqueueCopyBufferRect(queue, grid, grid, Triple{}.data(), to.data(), Triple{8, 2, 1}.data(), 16, 0, 16, 0,
                                   0, nullptr, nullptr);
  };
  ok(copy({8, 1, 0}));
  EXPECT_EQ(read(grid), (Ints{0, 1, 2, 3, 4, 5, 0, 1, 8, 9, 4, 5}));
  EXPECT_EQ(copy({4, 1, 0}), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(copy({8, 2, 0}), CL_INVALID_VALUE);
  EXPECT_EQ(copy({0, size_t{1} << 60, 0}), CL_INVALID_VALUE);
}

TEST_F(DriverMemory, UsesTheHostsMemoryInPlace) {
  Ints host = ramp(64);
  cl_mem parent = make(clReleaseMemObject, clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 256, host.data());
  cl_mem view = sub_buffer(parent, {128, 64});
  void* mapped = clEnqueueMapBuffer(queue, view, CL_TRUE, CL_MAP_READ, 4, 8, 0, nullptr, nullptr, nullptr);
  EXPECT_EQ(mapped, &host[33]);
  EXPECT_EQ(info<cl_uint>(clGetMemObjectInfo, view, CL_MEM_MAP_COUNT), 1U);
  ok(clEnqueueUnmapMemObject(queue, view, mapped, 0, nullptr, nullptr));
  EXPECT_EQ(clEnqueueUnmapMemObject(queue, view, mapped, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

TEST_F(DriverMemory, SubBuffersGainNoAccess) {
  cl_mem parent = buffer(ramp(64), CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY);
  const auto error = [&](cl_mem_flags flags, cl_buffer_region region) {
    return error_of(clCreateSubBuffer, parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region);
  };
  EXPECT_EQ(error(CL_MEM_READ_WRITE, {0, 4}), CL_INVALID_VALUE);
  EXPECT_EQ(error(CL_MEM_HOST_WRITE_ONLY, {0, 4}), CL_INVALID_VALUE);
  EXPECT_EQ(error(0, {4, 4}), CL_MISALIGNED_SUB_BUFFER_OFFSET);
  EXPECT_EQ(error(0, {128, std::numeric_limits<size_t>::max()}), CL_INVALID_VALUE);
  const int value = 0;
  EXPECT_EQ(clEnqueueWriteBuffer(queue, sub_buffer(parent, {0, 4}), CL_TRUE, 0, 4, &value, 0, nullptr, nullptr),
            CL_INVALID_OPERATION);
}

TEST_F(DriverMemory, LivesUntilItsLastCommandEnds) {
  cl_mem doomed = clCreateBuffer(context, 0, 4, nullptr, nullptr);
  bool is_gone = false;
  ok(clSetMemObjectDestructorCallback(doomed, [](cl_mem, void* flag) { *static_cast<bool*>(flag) = true; }, &is_gone));
  cl_event gate = user_event();
  const int value = 1;
  ok(clEnqueueWriteBuffer(queue, doomed, CL_FALSE, 0, 4, &value, 1, &gate, nullptr));
  ok(clReleaseMemObject(doomed));
  EXPECT_FALSE(is_gone);
  ok(clSetUserEventStatus(gate, CL_COMPLETE));
  ok(clFinish(queue));
  EXPECT_TRUE(is_gone);
}

TEST_F(DriverMemory, SharedMemoryIsAlignedAndKnown) {
  auto* shared = static_cast<int*>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 16, 4096));
  ASSERT_NE(shared, nullptr);
  EXPECT_EQ(reinterpret_cast<size_t>(shared) % 4096, 0U);
  const int seven = 7;
  ok(clEnqueueSVMMemFill(queue, shared, &seven, sizeof seven, 16, 0, nullptr, nullptr));
  cl_mem wrapper = make(clReleaseMemObject, clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 16, shared);
  EXPECT_EQ(read(wrapper), Ints(4, 7));
  EXPECT_TRUE(info<cl_bool>(clGetMemObjectInfo, wrapper, CL_MEM_USES_SVM_POINTER));
  EXPECT_EQ(clEnqueueSVMMemcpy(queue, CL_TRUE, shared, shared + 1, 8, 0, nullptr, nullptr), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(error_of(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 16, shared + 1), CL_INVALID_BUFFER_SIZE);
  clSVMFree(context, shared);
}

}  // namespace
}  // namespace kernport::opencl
