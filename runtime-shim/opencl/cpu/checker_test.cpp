#include <regex>
#include <set>
#include <sstream>

#include "runtime-shim/opencl/compiler/file.h"
#include "runtime-shim/opencl/testing.h"

namespace kernport::opencl {
namespace {

using Faults = std::set<std::pair<int, std::string>>;

using Check = DriverTest;

TEST_F(Check, FindsEachPlantedFaultAndNothingElse) {
  const TemporaryFolder folder;
  setenv("KERNPORT_LOWERING", "check", 1);
  setenv("KERNPORT_CHECK_LOG", (folder.path / "log").c_str(), 1);
  const std::string source = read_file(KERNPORT_TEST_SOURCE_DIR "/runtime-shim/opencl/cpu/planted_faults.cl").value();
  cl_program program = program_of(source.c_str());
  ASSERT_EQ(clBuildProgram(program, 0, nullptr, "-cl-std=CL3.0", nullptr, nullptr), CL_SUCCESS) << log_of(program);

  Faults planted;
  std::smatch match;
  std::istringstream lines(source);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (std::regex_search(line, match, std::regex("\\}  // (.*)"))) planted.emplace(number, match[1]);
    if (!std::regex_search(line, match, std::regex("^KERNEL\\((\\w+)"))) continue;
    cl_kernel kernel = kernel_in(program, match[1].str().c_str());
    set_arguments(kernel, buffer(ramp(64)), buffer(ramp(64)));
    ok(clSetKernelArg(kernel, 2, 32 * sizeof(int), nullptr));
    ok(launch(kernel, 64, 32));
  }
  ok(clFinish(queue));

  Faults found;
  const std::string log = read_file(folder.path / "log").value();
  const std::regex report(":(\\d+):\\d+: error: (.*?) in kernel");
  for (std::sregex_iterator each(log.begin(), log.end(), report); each != std::sregex_iterator(); ++each) {
    found.emplace(std::stoi((*each)[1]), (*each)[2]);
  }
  EXPECT_GE(planted.size(), 30);
  EXPECT_EQ(found, planted);
  EXPECT_THAT(log, testing::HasSubstr(
                       "in kernel 'read_past_end', work-item (63): the 4-byte read of 'a' is at byte 256 of 256"));
}

}  // namespace
}  // namespace kernport::opencl
