// What the text and its description say. That the text computes the right values is for test_programs/ to show.
#include "rewriters/opencl/rewriter.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace kernport::opencl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

DeviceProgram translate(const std::vector<std::string>& texts, const Options& options = {}) {
  const std::filesystem::path folder = std::filesystem::path(KERNPORT_TEST_BUILD_DIR) / "rewriters/opencl/sources" /
                                       testing::UnitTest::GetInstance()->current_test_info()->name();
  std::filesystem::create_directories(folder);
  std::vector<CudaUnit> units;
  for (const std::string& text : texts) {
    units.push_back({folder / ("é " + std::to_string(units.size()) + ".cu"),
                     {},
                     KERNPORT_TEST_SOURCE_DIR "/runtime-shim/include/cuda"});
    std::ofstream(units.back().path, std::ios::binary) << text;
  }
  return translate_cuda(units, options);
}

/// As in "recursion:3".
std::vector<std::string> unsupported_in(const std::string& text) {
  std::vector<std::string> found;
  try {
    translate({text});
  } catch (const UnsupportedError& error) {
    for (const UnsupportedUse& use : error.uses)
      found.push_back(std::string(use.feature->id) + ":" + std::to_string(use.location.line));
  }
  return found;
}

const std::string kReadable = R"(#define SIZE 64
__device__ float square(float x) { return x * x; }
// Scales each row.
template <class T> __global__ void scale(T* __restrict__ rows, int n) {
  int i;
  // Not the last.
#pragma unroll 2
  for (i = 0; i < SIZE && square(i) < n; i++) rows[i] *= n > 0 ? square(sqrtf(rows[0])) : __popc(n);
}
template __global__ void scale(float*, int);
)";

TEST(CudaToOpencl, KeepsNamesStructureAndComments) {
  EXPECT_THAT(translate({kReadable}).source, testing::EndsWith(R"(#define SIZE 64

static float square(float x) {
  return x * x;
}

// Scales each row.
kernel void scale_float(global float* restrict rows, int n) {
  int i;
  // Not the last.
#pragma unroll 2
  for (i = 0; i < SIZE && square(i) < (float)n; ++i) {
    rows[i] *= n > 0 ? square(sqrt(rows[0])) : (float)(int)popcount((uint)n);
  }
}
)"));
}

TEST(CudaToOpencl, ReadsAFileFromWindowsAlike) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : kReadable) saved += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(translate({saved}).source, translate({kReadable}).source);
}

TEST(CudaToOpencl, FollowsItsOptions) {
  const std::string source =
      translate({"__global__ void k(float* p) {\n*p = expf(*p); }"}, {.line_directives = true, .fast_math = true})
          .source;
  EXPECT_THAT(source, HasSubstr("#line 2 \""));
  EXPECT_THAT(source, HasSubstr("*p = native_exp(*p);"));
}

TEST(CudaToOpencl, DescribesKernelsAndVariables) {
  const DeviceProgram program = translate({R"(#include <cassert>
    struct Rows { int** row; bool is_full; };
    __managed__ short counts[4] = {1, 0x302};
    __global__ __launch_bounds__(128) void k(Rows rows, float* out) {
      __shared__ int fixed[3];
      extern __shared__ int open[];
      fixed[0] = counts[1];
      assert(open[0] == **rows.row);
    }
    extern "C" __global__ void plain(int* p) { *p = 1; })"});
  ASSERT_EQ(program.kernels.size(), 2);
  const Kernel& kernel = program.kernels[0];
  EXPECT_EQ(kernel.mangled_name, "_Z1k4RowsPf");
  EXPECT_EQ(kernel.max_threads, 128);
  EXPECT_EQ(kernel.static_shared_size, 12);
  EXPECT_THAT(kernel.parameters,
              ElementsAre(testing::FieldsAre("rows", 16, false, true), testing::FieldsAre("out", 8, true, false)));
  using Kind = HiddenParameter::Kind;
  EXPECT_THAT(kernel.hidden,
              ElementsAre(testing::FieldsAre(Kind::Variable, 0), testing::FieldsAre(Kind::DynamicShared, 0),
                          testing::FieldsAre(Kind::AssertFlag, 0)));
  EXPECT_TRUE(kernel.loads_pointers);
  EXPECT_FALSE(program.kernels[1].loads_pointers);
  EXPECT_EQ(program.kernels[1].mangled_name, "plain");
  EXPECT_THAT(program.variables,
              ElementsAre(testing::FieldsAre("counts", 0, "counts", 8, 2, true, ElementsAre(1, 0, 2, 3))));
}

TEST(CudaToOpencl, ClonesForEachAddressSpace) {
  const std::string source = translate({R"(
    __device__ int get(const int* p) { return *p; }
    __global__ void k(int* out) { __shared__ int s; int own = 1; *out = get(out) + get(&s) + get(&own) + get(out + 1); })"})
                                 .source;
  EXPECT_THAT(source, HasSubstr("out[0] = get_global(out) + get_local(&s) + get_private(&own) + get_global(out + 1);"));
  EXPECT_THAT(source, Not(HasSubstr("generic")));
}

TEST(CudaToOpencl, AddsALockstepVersionOnlyWhereThreadsPart) {
  const auto with_exit_if = [](const std::string& test) {
    return translate({"__global__ void k(int* p, int n) { if (" + test + ") return; __syncthreads(); *p = 1; }"})
        .source;
  };
  EXPECT_THAT(with_exit_if("threadIdx.x > n"), HasSubstr("is_active"));
  EXPECT_THAT(with_exit_if("blockIdx.x > n"), Not(HasSubstr("is_active")));
}

TEST(CudaToOpencl, LinksUnits) {
  const std::string shared = "struct P { P* next; int v; }; extern __device__ int base; __device__ int value(P*);";
  const std::string user = shared + "__global__ void k(P* p) { p->v = value(p->next) + base; }";
  EXPECT_THROW(translate({user}), UndefinedSymbolError);
  const DeviceProgram program =
      translate({user, shared + "__device__ int base = 2; __device__ int value(P* p) { return p->next->v; }"});
  EXPECT_THAT(program.source, HasSubstr("p->v = value(p->next) + *base;"));
  EXPECT_THAT(program.variables,
              ElementsAre(testing::FieldsAre("base", 1, "base", 4, 4, false, ElementsAre(2, 0, 0, 0))));
}

TEST(CudaToOpencl, SaysWhichArchitectureWasLeftOut) {
  EXPECT_THAT(translate({"\n#if __CUDA_ARCH__ >= 900\nnew code\n#endif\n"}).source, HasSubstr("The branch at line 2 "));
}

TEST(CudaToOpencl, ListsEveryUnsupportedUse) {
  EXPECT_THAT(unsupported_in(R"(#include <cooperative_groups.h>
    #include <thrust/sort.h>
    struct Shape { __device__ virtual int area(); };
    __device__ int down(int n) { return n > 0 ? down(n - 1) : 0; }
    __global__ void k(Shape* shape, int (*f)(), int* p) {
      asm("exit;");
      p[0] = shape->area();
      p[1] = f() + down(p[0]);
      p[2] = down(p[0]);
      delete p;
      cooperative_groups::this_grid().sync();
      p[3] = tex1Dfetch(0, 0);
      p[4] = rand();
    }
    int main() { cudaGraph_t graph; })"),
              ElementsAre("thrust:2", "recursion:4", "inline-ptx:6", "virtual-calls:7", "function-pointers:8",
                          "device-heap:10", "grid-sync:11", "textures:12", "host-functions:13", "graphs:15"));
  EXPECT_THAT(unsupported_in("__global__ void a() {}\n__global__ void b() { a<<<1, 1>>>(); }"),
              ElementsAre("dynamic-parallelism:2"));
  EXPECT_THAT(unsupported_in(R"(__global__ void k(int* p) {
    if (threadIdx.x % 2) *p = __shfl_sync(~0u, 1, 0); else *p = __shfl_sync(~0u, 2, 1); })"),
              ElementsAre("divergent-warps:2"));
}

TEST(CudaToOpencl, GivesClangsErrors) {
  EXPECT_THAT(
      [] { translate({"__global__ void k() {\n  misspelt(); }"}); },
      testing::ThrowsMessage<SourceError>(HasSubstr("0.cu:2:3: error: use of undeclared identifier 'misspelt'")));
}

TEST(CudaToOpencl, TheManualHasTheTableOfUnsupportedFeatures) {
  std::ostringstream manual;
  manual << std::ifstream(KERNPORT_TEST_SOURCE_DIR "/docs/cuda-coverage.md").rdbuf();
  EXPECT_THAT(manual.str(), HasSubstr(unsupported_features_markdown()));
}

}  // namespace
}  // namespace kernport::opencl
