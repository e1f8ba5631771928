#include <gmock/gmock.h>

#include "harness/support/process.h"

namespace kernport::harness {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* kKernport = KERNPORT_TEST_BUILD_DIR "/bin/kernport";
constexpr const char* kScale =
    "// Scales.\nkernel void scale(global float* v, float by) { v[get_global_id(0)] *= by; }\n";

class Translate : public testing::Test {
 protected:
  int run(std::vector<std::string> arguments) {
    Process process({.arguments = std::move(arguments), .folder = folder.path()});
    const int status = process.wait(Seconds(300)).value().status;
    said = process.output() + process.errors();
    return status;
  }

  int translate(const std::string& source, std::vector<std::string> more = {}) {
    write_file(folder.path() / "k.cl", source);
    more.insert(more.begin(), {kKernport, "translate", "k.cl", "--to", "openmp", "-o", "k.cpp"});
    return run(more);
  }

  std::string file(const char* name) const { return read_file(folder.path() / name); }

  TemporaryFolder folder;
  std::string said;
};

TEST_F(Translate, WritesTheSameReadableCodeEachTime) {
  ASSERT_EQ(translate(kScale), 0) << said;
  const std::string first = file("k.cpp");
  EXPECT_THAT(first, AllOf(HasSubstr("// Scales."), HasSubstr("#pragma omp parallel"), HasSubstr("#pragma omp simd"),
                           HasSubstr("*= by;")));
  ASSERT_EQ(
      translate(
          "\xEF\xBB\xBF// Scales.\r\nkernel void scale(global float* v, float by) { v[get_global_id(0)] *= by; }\r\n"),
      0);
  EXPECT_EQ(file("k.cpp"), first);
}

TEST_F(Translate, BadInputLeavesTheOldOutput) {
  ASSERT_EQ(translate(kScale), 0) << said;
  const std::string old = file("k.cpp") + file("k.h");
  EXPECT_EQ(translate("kernel void k() {\n  x = 1;\n}"), 1);
  EXPECT_THAT(said, HasSubstr("k.cl:2:3: error: use of undeclared identifier 'x'"));
  EXPECT_EQ(file("k.cpp") + file("k.h"), old);
}

TEST_F(Translate, NeverReplacesAHeaderOfTheUsers) {
  write_file(folder.path() / "k.h", "#define MINE 1\n");
  EXPECT_EQ(translate(kScale), 1);
  EXPECT_THAT(said, HasSubstr("which Kernport did not write"));
  EXPECT_EQ(file("k.h"), "#define MINE 1\n");
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "k.cpp"));
}

TEST_F(Translate, TheOutputBuildsWithBothCompilersAndTakesAnyLaunch) {
  write_file(folder.path() / "include dir/step.h", "typedef struct { char tag; int2 by; } Step;\n");
  ASSERT_EQ(translate(R"(#include "step.h"
    kernel void new(global int* out, global const int* class, local int* t, Step this) {
      int id = get_local_id(0), i = get_global_id(0);
      for (int k = 0; k < TIMES; ++k) out[i] += class[i];
      t[id] = out[i] + this.by.y;
      barrier(CLK_LOCAL_MEM_FENCE);
      out[i] = t[get_local_size(0) - 1 - id];
    })",
                      {"-I", "include dir", "-DTIMES=2", "-cl-mad-enable", "--local-size", "4"}),
            0)
      << said;
  write_file(folder.path() / "main.cpp", R"(#include <stdio.h>
    #include "k.h"
    int main() {
      const int in[4] = {1, 2, 3, 4};
      int hinted[4] = {}, other[4] = {}, same[4] = {1, 2, 3, 4};
      const k_kernels::Step step{'a', {{0, 10}}};
      k_kernels::new_(kernport::range(4, 4), hinted, in, {16}, step);
      k_kernels::new_(kernport::range(4, 3), other, in, {16}, step);
      k_kernels::new_(kernport::range(4, 4), same, same, {16}, step);
      const auto status = k_kernels::new_(kernport::range({4, 4}, 2), same, same, {16}, step);
      for (int i = 0; i < 4; ++i) printf("%d %d %d, ", hinted[i], other[i], same[i]);
      printf("%d", status == kernport::Status::BadRange);
    })");
  for (const char* compiler : {"g++", "clang++-22"}) {
    ASSERT_EQ(run({compiler, "-O2", "-fopenmp", "-Wall", "-Wextra", "-Werror",
                   std::string("-I") + KERNPORT_TEST_BUILD_DIR + "/include", "k.cpp", "main.cpp", "-o", "main"}),
              0)
        << said;
    ASSERT_EQ(run({(folder.path() / "main").string()}), 0);
    EXPECT_EQ(said, "18 16 26, 16 14 22, 14 12 18, 12 18 14, 1") << compiler;
  }
}

}  // namespace
}  // namespace kernport::harness
