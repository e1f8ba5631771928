#include "translator/frontend/preprocess.h"
#include "translator/testing.h"

namespace kernport {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string read(const std::string& body, const std::string& before = "") {
  return body_of(*read_body(body, before).find_kernel("k"));
}

auto refused_with(const std::string& message) { return ThrowsMessage<SourceError>(HasSubstr(message)); }

TEST(Reader, MakesSideEffectsStatements) {
  EXPECT_EQ(read("a[0] = --m; b[0] = n++;"),
            "m = m - 1; a[0] = m; int previous = n; n = previous + 1; b[0] = previous;");
}

TEST(Reader, KeepsEffectsUnderTheirConditions) {
  EXPECT_EQ(read("a[0] = n && m++;"),
            "bool holds = n != 0; if (holds) { int previous = m; m = previous + 1; holds = previous != 0; } a[0] = "
            "(int)holds;");
}

TEST(Reader, MasksShiftCounts) {
  EXPECT_EQ(read("a[0] = n << m; a[1] = n >> 3;"), "a[0] = n << (m & 31); a[1] = n >> 3;");
}

TEST(Reader, KeepsCommentsAndTheNamesOfConstants) {
  ir::Module module = read_body("/* Before. */ a[0] = SIZE;  // After.", "#define SIZE 16\n// The kernel.\n");
  const ir::Function& kernel = *module.find_kernel("k");
  EXPECT_EQ(kernel.comment, "// The kernel.\n");
  EXPECT_EQ(kernel.body[0].comment, "// Before.\n// After.\n");
  EXPECT_EQ(kernel.body[0].value->name, "SIZE");
}

TEST(Reader, DoesNotLetACommentSwallowTheNextLine) {
  ir::Module module = read_body("/* c:\\ */ a[0] = 1;");
  EXPECT_EQ(module.find_kernel("k")->body[0].comment, "// c:\n");
}

TEST(Reader, NamesThePlaceOfWhatItRefuses) {
  EXPECT_THAT([] { read("a[0] = c;"); }, refused_with("k.cl:2:8: error: use of undeclared identifier 'c'"));
  EXPECT_THAT([] { read("__asm__(\"nop\");"); }, refused_with("k.cl:2:1: error: inline assembly"));
  EXPECT_THAT([] { read("a[0] = f(n);", "int f(int);"); }, refused_with("k.cl:2:8: error: 'f' is declared but never"));
  EXPECT_THAT([] { read("a[0] = f(n);", "int f(int x) { return f(x); }"); },
              refused_with("k.cl:1:23: error: recursive"));
  EXPECT_THAT([] { read_source("", {"-fplugin=x"}); }, refused_with("unknown build option '-fplugin=x'"));
}

TEST(Reader, LinksUnits) {
  const std::string pair = "typedef struct { int x, y; } Pair; ";
  const SourceUnit library{"sum.cl",
                           pair + "static int one() { return 1; } int sum(Pair p) { return p.x + p.y + one(); }"};
  const SourceUnit user{"k.cl", pair +
                                    "static int one() { return 2; } int sum(Pair); "
                                    "kernel void k(global int* a) { Pair p = {1, 2}; *a = sum(p) + one(); }"};
  std::string warnings;
  EXPECT_EQ(read_opencl(std::vector{library, user}, warnings).functions.size(), 4);
  EXPECT_NO_THROW(check_opencl(user, warnings));
  EXPECT_THAT([&] { read_opencl(std::vector{library, library, user}, warnings); }, refused_with("more than one file"));
}

}  // namespace
}  // namespace kernport
