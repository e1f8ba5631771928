#include <gmock/gmock.h>

#include "runtime-shim/opencl/compiler/file.h"

namespace kernport {
namespace {

using opencl::run_process;
using testing::HasSubstr;
using testing::StartsWith;

const std::string kKernport = KERNPORT_TEST_BUILD_DIR "/bin/kernport";

TEST(Exec, PassesArgumentsAsTheyAre) {
  const auto result = run_process(
      {kKernport, "exec", "--", "printf", "<%s>", "a b", "", "--", "--help", "[x,y]", "devices", "++", "--device-type"},
      "");
  EXPECT_EQ(result.output, "<a b><><--><--help><[x,y]><devices><++><--device-type>") << result.errors;
}

TEST(Exec, KeepsADoubleDashThatBelongsToTheProgram) {
  EXPECT_EQ(run_process({kKernport, "exec", "--", "echo", "--", "x"}, "").output, "-- x\n");
}

TEST(Exec, GivesTheProgramsExitStatus) {
  const auto result = run_process(
      {"/bin/sh", "-c", "\"$0\" exec -- sh -c 'exit 7'; echo $?; \"$0\" exec -- no-such-program; echo $?", kKernport},
      "");
  EXPECT_EQ(result.output, "7\n127\n");
  EXPECT_THAT(result.errors, HasSubstr("cannot run 'no-such-program'"));
}

TEST(Exec, MakesTheDeviceAGpuToo) {
  EXPECT_THAT(run_process({kKernport, "exec", "--", kKernport, "devices"}, "").output, HasSubstr("(CPU, GPU)"));
  EXPECT_THAT(run_process({kKernport, "exec", "--device-type", "gpu", "--", kKernport, "devices"}, "").output,
              HasSubstr("(GPU)"));
}

TEST(Devices, ListsKernportAndSaysWhyADriverIsMissing) {
  const auto result = run_process({"/usr/bin/env", "OCL_ICD_VENDORS=libabsent.so", kKernport, "devices"}, "");
  EXPECT_THAT(result.output, StartsWith("Kernport: OpenCL 3.0"));
  EXPECT_THAT(result.output, HasSubstr("supports: fp64"));
  EXPECT_THAT(result.output, HasSubstr("libabsent.so\n  cannot be loaded"));
}

}  // namespace
}  // namespace kernport
