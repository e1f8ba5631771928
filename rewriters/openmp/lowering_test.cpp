// The edges of what the lowerings assume, run through the driver and compared with plain C++.
#include <sys/mman.h>

#include <algorithm>
#include <climits>

#include "runtime-shim/opencl/testing.h"

namespace kernport::opencl {
namespace {

constexpr int kItems = 384;

class Lowering : public DriverTest, public testing::WithParamInterface<const char*> {
 protected:
  Lowering() { setenv("KERNPORT_LOWERING", GetParam(), 1); }

  static Ints tabulate(const std::function<int(int)>& value, int count = kItems) {
    Ints values = ramp(count);
    std::ranges::transform(values, values.begin(), value);
    return values;
  }

  /// A ramp with no readable byte after it, or before it if it fills its pages.
  cl_mem fenced_ramp(size_t count) {
    constexpr size_t kPage = 4096;
    const size_t bytes = (count * sizeof(int) + kPage - 1) / kPage * kPage;
    char* pages = static_cast<char*>(mmap(nullptr, bytes + 2 * kPage, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    mprotect(pages + kPage, bytes, PROT_READ | PROT_WRITE);
    int* values = reinterpret_cast<int*>(pages + kPage + bytes) - count;
    std::iota(values, values + count, 0);
    return make(clReleaseMemObject, clCreateBuffer, context, CL_MEM_USE_HOST_PTR, count * sizeof(int), values);
  }

  cl_kernel kernel_with(const std::string& body, const std::string& options = "") {
    const std::string source =
        "kernel void k(global int* out, global int* in, int n) {\nint i = get_global_id(0);\n" + body + "\n}";
    return kernel_of(source.c_str(), options);
  }

  Ints run(cl_kernel kernel, cl_mem in, int n, size_t local = 0) {
    cl_mem out = buffer(Ints(kItems));
    set_arguments(kernel, out, in, n);
    ok(launch(kernel, kItems, local));
    return read(out);
  }
  Ints run(const std::string& body, int n = 0, size_t local = 0, size_t inputs = 1024) {
    return run(kernel_with(body), fenced_ramp(inputs), n, local);
  }
};

INSTANTIATE_TEST_SUITE_P(Both, Lowering, testing::Values("simd", "serial"),
                         [](const auto& info) { return info.param; });

TEST_P(Lowering, AnIndexMayWrapInALaneThatIsOff) {
  EXPECT_EQ(run("uint before = i - n; if (i >= n) out[i] = in[before] + 1;", 3),
            tabulate([](int i) { return std::max(0, i - 2); }));
}

TEST_P(Lowering, IntegersWrapWithinAGang) {
  EXPECT_EQ(run("int x = i + n; long wide = x; if (x < 0) out[i] = in[wide + 2147483648L] + (wide < 0);", INT_MAX - 99),
            tabulate([](int i) { return std::max(0, i - 99); }));
  EXPECT_EQ(run("out[i] = in[(uchar)(i + n)];", 7), tabulate([](int i) { return (i + 7) % 256; }));
}

TEST_P(Lowering, GuessedIndicesAreRightAtTheirEdges) {
  cl_kernel kernel =
      kernel_with("out[i] = in[clamp(i - 70, 0, n)] + in[i % n] * 3 + in[(i / n) + (i ^ n)] * 5 + in[i & n] * 7;");
  for (const int n : {1, 63, 64, 100, 127, 128, 191, 256}) {
    EXPECT_EQ(run(kernel, fenced_ramp(1024), n), tabulate([n](int i) {
                return std::clamp(i - 70, 0, n) + i % n * 3 + (i / n + (i ^ n)) * 5 + (i & n) * 7;
              }))
        << n;
  }
}

TEST_P(Lowering, AnOrAddsOnlyWhereTheBitsAreApart) {
  cl_kernel kernel = kernel_with("out[i] = in[n | i];");
  for (const int n : {0, 1, 64, 128, 512})
    EXPECT_EQ(run(kernel, fenced_ramp(1024), n), tabulate([n](int i) { return n | i; })) << n;
}

TEST_P(Lowering, WideLoadsStayInsideTheBuffer) {
  EXPECT_EQ(run("out[i] = in[3 * i];", 0, 0, 3 * kItems - 2), tabulate([](int i) { return 3 * i; }));
  EXPECT_EQ(run("if (i < n) out[i] = in[5 * i] + in[5 * i + 1] + in[5 * i + 2];", 100, 0, 498),
            tabulate([](int i) { return i < 100 ? 15 * i + 3 : 0; }));
  EXPECT_EQ(run("if (i < 50) for (int k = 0; k < n; ++k) out[i] += in[i * n + k];", 19, 0, 950),
            tabulate([](int i) { return i < 50 ? i * 361 + 171 : 0; }));
}

TEST_P(Lowering, ASumInMemoryIsSeenThroughAnotherArgument) {
  cl_kernel kernel = kernel_with("for (int k = 0; k < n; ++k) out[i] += in[i];");
  EXPECT_EQ(run(kernel, buffer(ramp(kItems)), 3), tabulate([](int i) { return 3 * i; }));
  cl_mem both = buffer(ramp(kItems));
  set_arguments(kernel, both, both, 3);
  ok(launch(kernel, kItems));
  EXPECT_EQ(read(both), tabulate([](int i) { return 8 * i; }));
}

TEST_P(Lowering, RowsThatShareAnArrayUpdateItOnce) {
  cl_kernel kernel = kernel_with(R"(int j = get_global_id(1);
    if (in[i + j] % 3) {
      int t[40];
      for (int k = 0; k < n; ++k) t[k] = in[i + k];
      t[1] += 5;
      out[j * 96 + i] = t[n - 1];
    })");
  cl_mem out = buffer(Ints(kItems));
  set_arguments(kernel, out, buffer(ramp(128)), 2);
  const size_t global[] = {96, 4};
  ok(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global, nullptr, 0, nullptr, nullptr));
  EXPECT_EQ(read(out), tabulate([](int at) { return (at % 96 + at / 96) % 3 != 0 ? at % 96 + 6 : 0; }));
}

TEST_P(Lowering, TinyGroupsKeepTheirIds) {
  cl_kernel kernel = kernel_with(
      "out[i] = get_local_id(0) + 10 * get_local_size(0) + 100 * get_group_id(0) + 100000 * get_num_groups(0);");
  for (const int size : {1, 3, 64}) {
    EXPECT_EQ(run(kernel, buffer({0}), 0, size),
              tabulate([=](int i) { return i % size + 10 * size + 100 * (i / size) + 100000 * (kItems / size); }))
        << size;
  }
}

TEST_P(Lowering, DivisionNeverTraps) {
  const Ints quotients = run("out[i] = (n + i) / (i % 3 - 1);", INT_MIN);
  for (int i = 2; i < kItems; i += 3) EXPECT_EQ(quotients[i], INT_MIN + i);
  for (int i = 3; i < kItems; i += 3) EXPECT_EQ(quotients[i], -(INT_MIN + i));
}

TEST_P(Lowering, LongDivisionIsExact) {
  // Near multiples of divisors of every size, where an estimate would be off by one.
  const char* body = R"(ulong y = (0x9e3779b97f4a7c15UL * (i + n) >> i % 64) | 1, q = ULONG_MAX / y >> i % 7, x = q * y;
    long sx = x / 2, sy = y / 2 + 1;
    out[i] = (x / y == q) + (q == 0 || (x - 1) / y == q - 1) + (q == 0 || (x - 1) % y == y - 1) +
             (-sx / sy == -(long)((ulong)sx / (ulong)sy)) + (-sx % sy == -(long)((ulong)sx % (ulong)sy)) + (ULONG_MAX % y < y);)";
  EXPECT_EQ(run(body, 12345), Ints(kItems, 6));
}

TEST_P(Lowering, WorkItemsThatReturnDoNotHoldUpABarrier) {
  const char* body = R"(local int t[192]; int id = get_local_id(0); t[id] = id;
    if (id >= n) return;
    for (int k = 0; k < 3; ++k) { barrier(CLK_LOCAL_MEM_FENCE); int next = t[(id + 1) % n]; barrier(CLK_LOCAL_MEM_FENCE); t[id] = next; }
    out[i] = t[id];)";
  EXPECT_EQ(run(body, 70, 192), tabulate([](int i) { return i % 192 < 70 ? (i % 192 + 3) % 70 : 0; }));
}

TEST_P(Lowering, AWorkItemCanWaitForALaterOne) {
  const char* body = R"(volatile local int turn; int id = get_local_id(0);
    if (id == 0) turn = 95;
    barrier(CLK_LOCAL_MEM_FENCE);
    while (turn != id) {}
    out[i] = turn; turn = id - 1;)";
  EXPECT_EQ(run(body, 0, 96), tabulate([](int i) { return i % 96; }));
}

TEST_P(Lowering, ASubGroupSpansRowsOfTheGroup) {
  cl_kernel kernel = kernel_with(
      "i += get_global_id(1) * n; if (i % 3) out[i] = sub_group_non_uniform_reduce_add(in[i]);", "-cl-std=CL3.0");
  for (const size_t width : {8, 16, 12}) {
    cl_mem out = buffer(Ints(kItems));
    set_arguments(kernel, out, buffer(ramp(kItems)), static_cast<int>(width));
    const size_t size[] = {width, kItems / width};
    ok(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, size, size, 0, nullptr, nullptr));
    const auto sum_around = [](int i) {
      int sum = 0;
      for (int other = i / 32 * 32; other < i / 32 * 32 + 32; ++other) sum += other % 3 != 0 ? other : 0;
      return i % 3 != 0 ? sum : 0;
    };
    EXPECT_EQ(read(out), tabulate(sum_around)) << width;
  }
}

TEST_P(Lowering, CombinedAtomicsGiveEachLaneItsOwnTicket) {
  Ints tickets = run("out[i] = i % 3 ? atomic_add(in, 2) : -1;");
  std::ranges::sort(tickets);
  EXPECT_EQ(tickets, tabulate([](int i) { return i < kItems / 3 ? -1 : 2 * (i - kItems / 3); }));
}

}  // namespace
}  // namespace kernport::opencl
