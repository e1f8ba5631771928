#include "runtime-shim/opencl/compiler/options.h"

#include <gmock/gmock.h>

namespace kernport::opencl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(DriverOptions, JoinsValuesAndHonoursQuotes) {
  EXPECT_THAT(
      parse_compile_options(" -D N=4\n-I \"my folder\" -Iother\\ one -DS=\\\"x\\\" -g\t-cl-mad-enable\r\n").words,
      ElementsAre("-DN=4", "-Imy folder", "-Iother one", "-DS=\"x\"", "-cl-mad-enable"));
}

TEST(DriverOptions, NamesWhatIsWrong) {
  EXPECT_THAT(parse_compile_options("-cl-nv-verbose").error, HasSubstr("'-cl-nv-verbose'"));
  EXPECT_THAT(parse_compile_options("-w -I").error, HasSubstr("needs a value"));
  EXPECT_THAT(parse_compile_options("-I \"open").error, HasSubstr("not closed"));
  EXPECT_THAT(parse_link_options("-DN=4").error, HasSubstr("'-DN=4'"));
  EXPECT_THAT(parse_link_options("-enable-link-options").error, HasSubstr("needs '-create-library'"));
}

}  // namespace
}  // namespace kernport::opencl
