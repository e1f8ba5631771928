// The HSA device, through OpenCL and on the simulator.
#include <array>
#include <bit>
#include <cmath>
#include <random>
#include <span>

#include "runtime-shim/opencl/hsa/absence_query.h"
#include "runtime-shim/opencl/testing.h"

namespace kernport::opencl {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class Setting {
 public:
  Setting(const char* name, const char* value) : name_(name) { setenv(name, value, 1); }
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  ~Setting() { unsetenv(name_); }

 private:
  const char* name_;
};

struct SimulatorChosen {
  Setting devices{"KERNPORT_DEVICE", "hsa-sim,cpu"};
};

class HsaDevice : private SimulatorChosen, public DriverTest {};

class HsaWaves : public HsaDevice, public testing::WithParamInterface<const char*> {
 protected:
  /// Divides numbers of every magnitude, and takes their roots. Both must round as the host's do.
  template <class Real, class Bits>
  void expect_exact_division(const std::string& type) {
    constexpr size_t kCount = 4096;
    std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat
    std::vector<Real> inputs(2 * kCount);
    for (Real& input : inputs)
      input = std::bit_cast<Real>(static_cast<Bits>(random() >> (random() % 16 == 0 ? 44 : 0)));
    std::vector<Real> outputs = inputs;
    cl_kernel kernel =
        kernel_of("kernel void k(global T* x) { x += get_global_id(0); *x = (T)(x->x / x->y, sqrt(x->x)); }",
                  "-cl-fp32-correctly-rounded-divide-sqrt -DT=" + type + "2");
    set_arguments(kernel, in_place(outputs.data(), outputs.size() * sizeof(Real)));
    ok(launch(kernel, kCount));
    ok(clFinish(queue));
    const auto same = [](Real a, Real b) {
      return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b) || (std::isnan(a) && std::isnan(b));
    };
    for (size_t i = 0; i < inputs.size(); i += 2) {
      ASSERT_PRED2(same, outputs[i], inputs[i] / inputs[i + 1]) << inputs[i] << " / " << inputs[i + 1];
      ASSERT_PRED2(same, outputs[i + 1], std::sqrt(inputs[i])) << "sqrt " << inputs[i];
    }
  }

  cl_mem in_place(void* data, size_t bytes) {
    return make(clReleaseMemObject, clCreateBuffer, context, CL_MEM_USE_HOST_PTR, bytes, data);
  }

  Setting wave_size{"KERNPORT_HSA_WAVE_SIZE", GetParam()};
};
INSTANTIATE_TEST_SUITE_P(, HsaWaves, testing::Values("32", "64"));

TEST_P(HsaWaves, HaveTheSizeThatWasAskedFor) {
  cl_kernel kernel = kernel_of(R"(kernel void k(global int* x) {
    #ifdef __AMDGCN__
      x[get_global_id(0)] = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
    #endif
  })");
  EXPECT_EQ(run(kernel, 64, 64).back(), std::stoi(GetParam()) - 1);
}

TEST_P(HsaWaves, SubGroupsAre32Wide) {
  cl_kernel kernel = kernel_of(R"(kernel void k(global int* x) {
    const int id = get_global_id(0);
    x += 8 * id;
    x[0] = get_sub_group_id() * 100 + get_sub_group_size();
    x[1] = sub_group_reduce_add(id);
    x[2] = sub_group_shuffle_xor((long)id << 32, 5) >> 32;
    x[3] = sub_group_ballot(id % 40 == 0).x;
    x[4] = sub_group_scan_exclusive_max((float)id + 1) > 0;
    x[5] = id % 3 == 0 ? sub_group_non_uniform_scan_inclusive_add(1) : 0;
    x[6] = work_group_reduce_add(id);
    x[7] = work_group_scan_inclusive_add(1);
  })",
                               "-cl-std=CL3.0");
  cl_mem output = buffer(Ints(8 * 80));
  set_arguments(kernel, output);
  ok(launch(kernel, 80, 80));
  const Ints values = read(output);
  for (int id = 0; id < 80; ++id) {
    const int group = id / 32;
    const int size = group == 2 ? 16 : 32;
    const int ballots[] = {1, 1 << 8, 0};
    EXPECT_THAT(std::span(&values[8 * id], 8),
                ElementsAre(group * 100 + size, size * (64 * group + size - 1) / 2, id ^ 5, ballots[group],
                            id % 32 != 0, id % 3 == 0 ? id % 32 / 3 + 1 : 0, 80 * 79 / 2, id + 1))
        << id;
  }
}

TEST_P(HsaWaves, GenericPointersReachScratchAndLocalMemory) {
  cl_kernel kernel = kernel_of(R"(
    __attribute__((noinline)) int twice(int* p) { return *p *= 2; }
    kernel void k(global int* x, local char* pad, local int* given) {
      local int fixed[70];
      int own[200];
      const int id = get_local_id(0);
      for (int i = 0; i < 200; ++i) own[i] = i + id;
      pad[0] = fixed[id] = 1, given[id] = 10, x[id] = 100;
      barrier(CLK_LOCAL_MEM_FENCE);
      x[id] = twice(&own[2 * id]) + own[2 * id] + twice(&fixed[69 - id]) + twice(&given[69 - id]) + twice(&x[id]);
    })",
                               "-cl-std=CL3.0");
  ok(clSetKernelArg(kernel, 1, 3, nullptr));
  ok(clSetKernelArg(kernel, 2, 70 * sizeof(int), nullptr));
  const Ints values = run(kernel, 70, 70);
  for (int id = 0; id < 70; ++id) EXPECT_EQ(values[id], 12 * id + 222);
}

TEST_P(HsaWaves, DivideExactly) {
  expect_exact_division<float, uint32_t>("float");
  expect_exact_division<double, uint64_t>("double");
}

TEST_F(HsaDevice, PassesTheRangeInHiddenArguments) {
  cl_kernel kernel = kernel_of(R"(kernel void k(global int* x) {
    if (get_global_id(0) != 14 || get_global_id(1) != 26) return;
    x[0] = get_work_dim(), x[1] = get_num_groups(0), x[2] = get_local_size(0), x[3] = get_enqueued_local_size(0);
    x[4] = get_global_size(1), x[5] = get_local_id(1), x[6] = get_global_linear_id();
  })",
                               "-cl-std=CL3.0");
  cl_mem output = buffer(Ints(7));
  set_arguments(kernel, output);
  const size_t offset[] = {10, 20}, global[] = {5, 7}, local[] = {2, 4};
  ok(clEnqueueNDRangeKernel(queue, kernel, 2, offset, global, local, 0, nullptr, nullptr));
  EXPECT_THAT(read(output), ElementsAre(2, 3, 1, 2, 7, 2, 34));
}

TEST_F(HsaDevice, AnAlignedStoreOfThreeHalvesLeavesTheFourth) {
  cl_kernel kernel = kernel_of("kernel void k(global half* x) { vstorea_half3((float3)(1), 0, x); }");
  cl_mem halves = buffer({0x11111111, 0x22222222});
  set_arguments(kernel, halves);
  ok(launch(kernel, 1));
  EXPECT_THAT(read(halves), ElementsAre(0x3C003C00, 0x22223C00));
}

TEST_F(HsaDevice, BuiltInsTakeGenericPointers) {
  cl_kernel kernel = kernel_of(R"(kernel void k(global int* x) {
    int exponent, expected = 5;
    frexp(8.0 + x[0], &exponent);
    atomic_fetch_add_explicit((atomic_int*)x, 5, memory_order_relaxed, memory_scope_device);
    atomic_compare_exchange_strong((atomic_int*)x, &expected, 6);
    vstore2(vload2(0, (const int*)x) + exponent, 1, (int*)x);
    vstorea_half3((float3)(1), 2, (half*)x);
  })",
                               "-cl-std=CL3.0");
  cl_mem output = buffer(Ints(6));
  set_arguments(kernel, output);
  ok(launch(kernel, 1));
  EXPECT_THAT(read(output), ElementsAre(6, 0, 10, 4, 0x3C003C00, 0x3C00));
}

TEST_F(HsaDevice, AbsoluteValuesSpanTheWholeRange) {
  cl_kernel kernel = kernel_of("kernel void k(global int* x) { x[1] = abs_diff(x[0], x[1]), x[0] = abs(x[0]) >> 31; }");
  cl_mem values = buffer({INT32_MIN, INT32_MAX});
  set_arguments(kernel, values);
  ok(launch(kernel, 1));
  EXPECT_THAT(read(values), ElementsAre(1, -1));
}

TEST_F(HsaDevice, Prints) {
  cl_kernel kernel = kernel_of(R"(kernel void k(global int* x) {
    printf("a:5\\n %-4s|%c %5d%% %lx %hhd %.17f %g\n", "hi", 'z', -3, 1UL << 40, 255, 0.1, 1.5f);
    printf("%v3hhd %v2hhu %v4hlf %v2hx %v2ld %s.\n", (char3)(-1, 2, 3), (uchar2)(200, 1), (float4)(0.5f), (ushort2)(65535), (long2)(-7), "");
  })");
  testing::internal::CaptureStdout();
  run(kernel, 1);
  EXPECT_EQ(testing::internal::GetCapturedStdout(),
            "a:5\\n hi  |z    -3% 10000000000 -1 0.10000000000000001 1.5\n"
            "-1,2,3 200,1 0.500000,0.500000,0.500000,0.500000 ffff,ffff -7,-7 .\n");
}

TEST_F(HsaDevice, KeepsProgramVariablesOverMoreLaunchesThanTheQueueHolds) {
  cl_kernel kernel = kernel_of(R"(
    global int count = 5;
    global int* global place = &count;
    kernel void k(global int* x) { *x = ++*place; })",
                               "-cl-std=CL3.0");
  for (int i = 0; i < 100; ++i) ASSERT_THAT(run(kernel, 1), ElementsAre(6 + i));
}

TEST_F(HsaDevice, FollowsSharedPointersAndAddsFloatsAtomically) {
  auto* sum = static_cast<float*>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof(float), 0));
  auto* holder = static_cast<float**>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof sum, 0));
  *(*holder = sum) = 1;
  cl_kernel kernel =
      kernel_of("kernel void k(global atomic_float* global* p) { atomic_fetch_add(*p, 0.5f); }", "-cl-std=CL3.0");
  ok(clSetKernelArgSVMPointer(kernel, 0, holder));
  ok(launch(kernel, 200));
  ok(clFinish(queue));
  EXPECT_EQ(*sum, 101);
}

TEST_F(HsaDevice, PinsOverlappingPartsOfTheApplicationsMemoryAsOne) {
  Ints values(96, 1);
  cl_mem whole =
      make(clReleaseMemObject, clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 96 * sizeof(int), values.data());
  cl_kernel kernel = kernel_of("kernel void k(global int* a, global int* b) { b[0] = b - a; }");
  set_arguments(kernel, sub_buffer(whole, {0, 256}), sub_buffer(whole, {128, 256}));
  ok(launch(kernel, 1));
  ok(clFinish(queue));
  EXPECT_EQ(values[32], 32);
}

TEST_F(HsaDevice, AFaultFailsOnlyItsOwnLaunch) {
  cl_kernel kernel = kernel_of("kernel void k(global int* x) { *x = 7; }");
  set_arguments(kernel, cl_mem{});
  ok(launch(kernel, 1));
  EXPECT_EQ(clFinish(queue), CL_OUT_OF_RESOURCES);
  EXPECT_THAT(run(kernel, 1), ElementsAre(7));
}

TEST_F(HsaDevice, RefusesWhatItCannotRun) {
  EXPECT_THAT([&] { kernel_of("kernel void k(read_only image2d_t i) {}"); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("takes an image")));
  EXPECT_EQ(launch(kernel_of("kernel void k() {}"), size_t{1} << 32), CL_INVALID_GLOBAL_WORK_SIZE);
  cl_kernel other = kernel_of("#ifdef __AMDGCN__\nkernel void k(long x) {}\n#else\nkernel void k(int x) {}\n#endif");
  set_arguments(other, 1);
  EXPECT_EQ(launch(other, 1), CL_INVALID_KERNEL);
}

TEST_F(HsaDevice, SharesAContextWithTheCpu) {
  std::array<cl_device_id, 2> both{};
  ok(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, both.data(), nullptr));
  context = make(clReleaseContext, clCreateContext, nullptr, 2, both.data(), nullptr, nullptr);
  cl_kernel kernel = kernel_of(R"(kernel void k(global int* x) {
    #ifdef __AMDGCN__
      x[get_global_id(0)] *= 10;
    #else
      x[get_global_id(0)] += 1;
    #endif
  })");
  cl_mem values = buffer(Ints(100, 2));
  set_arguments(kernel, values);
  for (const size_t which : {0, 1, 0}) {
    device = both.at(which);
    queue = new_queue(0);
    ok(launch(kernel, 100));
    ok(clFinish(queue));
  }
  EXPECT_THAT(read(values), Each(210));
}

using HsaRuntime = DriverTest;

TEST_F(HsaRuntime, TheRealOneLoadsAndTheSimulatorIsNeverTheDefault) {
  std::array<cl_device_id, 16> all{};
  cl_uint count = 0;
  ok(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, all.size(), all.data(), &count));
  EXPECT_EQ(info<cl_device_type>(clGetDeviceInfo, device, CL_DEVICE_TYPE), CL_DEVICE_TYPE_CPU);
  for (cl_device_id each : std::span(all.data(), count)) {
    EXPECT_THAT(info<std::string>(clGetDeviceInfo, each, CL_DEVICE_NAME), testing::Not(HasSubstr("simulator")));
  }
  // This reason comes only after every function has been found, and hsa_init has run.
  EXPECT_EQ(info<std::string>(clGetPlatformInfo, platform, kHsaAbsenceQuery),
            count > 1 ? "" : "the HSA runtime found no AMD GPU, or may not open /dev/kfd");
  const Setting unknown("KERNPORT_DEVICE", "gpu");
  EXPECT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count), CL_DEVICE_NOT_FOUND);
}

}  // namespace
}  // namespace kernport::opencl
