// What the code computes is tested on the simulator, in runtime-shim/opencl/hsa.
#include "rewriters/hsa/rewriter.h"

#include <gmock/gmock.h>

#include "rewriters/hsa/code_object.h"

namespace kernport::hsa {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* kScale = R"(
  kernel void scale(global float* x, local float4* tile, char shift, float factor) {
    local int counts[100];
    counts[get_local_id(0)] = shift;
    barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] = sin(factor) + counts[shift] + tile->x;
  })";

Output compiled(const std::string& text, const Target& target = {"gfx1030"}, Listing listing = Listing::None) {
  const SourceUnit unit{"k.cl", text};
  std::string warnings;
  return compile({&unit, 1}, target, warnings, listing);
}

KernelMetadata kernel_of(const Output& output) { return read_metadata(output.code_object).kernels.at(0); }

auto refused_with(const std::string& part) { return ThrowsMessage<std::runtime_error>(HasSubstr(part)); }

TEST(HsaRewriter, DescribesArgumentsAndMemory) {
  const Output output = compiled(kScale);
  EXPECT_EQ(output.code_object[8], 3) << "the ELF ABI version of code object version 5";
  const KernelMetadata kernel = kernel_of(output);
  EXPECT_EQ(kernel.symbol, "scale.kd");
  EXPECT_EQ(kernel.local_bytes, 400);
  EXPECT_EQ(kernel.arguments.at(1).kind, "dynamic_shared_pointer");
  EXPECT_EQ(kernel.arguments.at(1).pointee_alignment, 16);
  EXPECT_EQ(kernel.arguments.at(2).offset, 12);
  EXPECT_EQ(kernel.arguments.at(3).offset, 16);
  EXPECT_TRUE(kernel.arguments.at(4).is_hidden());
}

TEST(HsaRewriter, ChoosesTheWaveSize) {
  EXPECT_EQ(kernel_of(compiled(kScale, {"gfx1030"})).wave_size, 32);
  EXPECT_EQ(kernel_of(compiled(kScale, {"gfx1030", 64})).wave_size, 64);
  EXPECT_EQ(kernel_of(compiled(kScale, {"gfx90a"})).wave_size, 64);
  EXPECT_THAT([] { compiled(kScale, {"gfx90a", 32}); }, refused_with("only waves of 64"));
}

TEST(HsaRewriter, AllowsTheLargestGroupUnlessTold) {
  EXPECT_EQ(kernel_of(compiled("kernel void k() {}")).max_group_size, 1024);
  EXPECT_EQ(kernel_of(compiled("kernel void k() {}", {"gfx1030", 0, 128})).max_group_size, 128);
  EXPECT_EQ(kernel_of(compiled("__attribute__((reqd_work_group_size(16, 16, 1))) kernel void k() {}")).max_group_size,
            256);
}

TEST(HsaRewriter, ListsTheCode) {
  EXPECT_THAT(compiled(kScale, {"gfx1030"}, Listing::Assembly).listing, HasSubstr("s_barrier"));
  EXPECT_THAT(compiled(kScale, {"gfx1030"}, Listing::Llvm).listing, HasSubstr("amdgpu_kernel void @scale("));
}

TEST(HsaRewriter, ExplainsSpills) {
  const std::string text = R"(
    kernel void k(global volatile float16* x) {
      float16 held[10];
      #pragma unroll
      for (int i = 0; i < 10; ++i) held[i] = x[i];
      #pragma unroll
      for (int i = 0; i < 10; ++i) x[i] = held[9 - i];
    })";
  const Output large_groups = compiled(text);
  EXPECT_THAT(explain_as_text(large_groups), AllOf(HasSubstr("spilled"), HasSubstr("8 waves on each SIMD")));
  EXPECT_GT(kernel_of(large_groups).scratch_bytes, 0);
  EXPECT_THAT(explain_as_json(compiled(text, {"gfx1030", 0, 64})),
              AllOf(HasSubstr("\"vector_spills\": 0,"), HasSubstr("\"scratch_bytes\": 0,")));
}

TEST(HsaRewriter, RefusesWithThePlace) {
  EXPECT_THAT([] { compiled("\nkernel void k(read_only image2d_t i) {}"); },
              refused_with("k.cl:2:1: error: 'k' takes an image"));
  EXPECT_THAT([] { compiled("void f(void);\nkernel void k() { f(); }"); },
              refused_with("k.cl:2:19: error: 'f' is not defined"));
  EXPECT_THAT([] { compiled("kernel void k(constant char* s) {\nprintf(\"%d%%%s\", 1, s); }"); },
              refused_with("k.cl:2:1: error: on HSA, printf's %s"));
  EXPECT_THAT([] { compiled("kernel void k(int i) { local volatile int x[20000]; x[i] = 1; }"); },
              refused_with("local memory (80000) exceeds limit (65536)"));
}

TEST(HsaRewriter, RefusesGpusThatItCannotServe) {
  for (const char* gpu : {"", "sm_90", "gfx803", "gfx10-3-generic"}) {
    EXPECT_THAT([&] { compiled(kScale, {gpu}); }, refused_with("is not an AMD GPU"));
  }
  setenv("ROCM_PATH", "/nonexistent", 1);
  EXPECT_THAT([] { compiled(kScale, {"gfx1201"}); }, refused_with("gfx1201 needs newer device libraries"));
  unsetenv("ROCM_PATH");
}

TEST(HsaCodeObject, RefusesDamagedBytes) {
  const std::string whole = compiled("kernel void k() {}").code_object;
  EXPECT_THAT([&] { read_metadata(whole.substr(0, 600)); }, refused_with("cut short"));
  EXPECT_THAT([] { read_metadata(std::string(100, 'x')); }, refused_with("not an AMDGPU code object"));
}

}  // namespace
}  // namespace kernport::hsa
