#include "harness/cases/case.h"

#include <gmock/gmock.h>

namespace kernport::harness {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CaseTest : public testing::Test {
 protected:
  CaseTest() { write_file(folder_.path() / "k.cl", ""); }

  Workload read_whole(const std::string& text, const std::string& size = "", const Parameters& overrides = {}) {
    write_file(folder_.path() / "c.case.json", text);
    return Case::read(folder_.path() / "c.case.json").instantiate(size, overrides);
  }

  /// `members` start at line 2.
  static std::string with_members(const std::string& members) {
    const bool launches = members.find("\"launches\"") != std::string::npos;
    return "{\"version\": 1, \"source\": \"k.cl\",\n" + members +
           (launches ? "}" : R"(, "launches": [{"kernel": "k", "global": [1]}]})");
  }

  Workload read(const std::string& members) { return read_whole(with_members(members)); }

  template <class T>
  std::vector<T> contents(const std::string& description) {
    const Buffer buffer = read(R"("buffers": {"a": )" + description + "}").buffers.front();
    std::vector<T> values(buffer.bytes() / sizeof(T));
    buffer.contents->write(reinterpret_cast<std::byte*>(values.data()), buffer.count);
    return values;
  }

  std::string mistake(const std::string& members) try {
    read(members);
    return "no mistake";
  } catch (const SourceError& error) {
    return std::string(error.what()).substr((folder_.path() / "c.case.json:").string().size());
  }

  TemporaryFolder folder_;
};

TEST_F(CaseTest, SizesAndParametersFeedExpressions) {
  const std::string text = with_members(R"x(
    "sizes": {"small": {"n": 10}, "large": {"n": 1000}}, "parameters": {"tile": 4, "padded": "round_up(n, tile)"},
    "defines": {"TILE": "tile", "HALF": "1 / 2", "BIG": "2^40"},
    "launches": [{"kernel": "k", "global": ["padded"], "local": ["tile"], "offset": ["log2(2^29) % 8"]}])x");
  EXPECT_THAT(read_whole(text, "small").launches[0].global, ElementsAre(12));
  const Workload tuned = read_whole(text, "large", {{"tile", 64}});
  EXPECT_THAT(tuned.launches[0].global, ElementsAre(1024));
  EXPECT_THAT(tuned.launches[0].offset, ElementsAre(5));
  EXPECT_THAT(tuned.options, ElementsAre("-DTILE=64", "-DHALF=0.5", "-DBIG=1099511627776"));
}

TEST_F(CaseTest, LoopsUnrollAndSwapsRename) {
  const Workload workload = read(R"(
    "buffers": {"a": {"type": "int", "count": 1}, "b": {"type": "int", "count": 1}},
    "launches": [{"for": "s", "from": 1, "while": "s < 8", "next": "s * 2", "launches": [
      {"kernel": "k", "global": ["s"], "args": ["a"]}, {"swap": ["a", "b"]}]}],
    "expect": {"a": {"fill": 0}})");
  ASSERT_EQ(workload.launches.size(), 3);
  EXPECT_THAT(workload.launches[2].global, ElementsAre(4));
  EXPECT_EQ(workload.launches[1].arguments[0].number, 1);
  EXPECT_EQ(workload.launches[2].arguments[0].number, 0);
  EXPECT_EQ(workload.expectations[0].final_buffer, 1);
}

TEST_F(CaseTest, StructsAreLaidOutAsInOpenclC) {
  const Workload workload = read(R"(
    "types": {"S": {"c": "char", "v": "float3", "n": "short[2]"}},
    "launches": [{"kernel": "k", "global": [1], "args": [{"S": [1, [2, 3, 4], [5, 6]]}]}])");
  const std::vector<std::byte>& bytes = workload.launches[0].arguments[0].value;
  ASSERT_EQ(bytes.size(), 48);
  EXPECT_EQ(load<float>(&bytes[24]), 4);
  EXPECT_EQ(load<int16_t>(&bytes[34]), 6);
}

// The outputs of SplitMix64's reference implementation for the seed 1234567.
TEST_F(CaseTest, RandomDataIsSplitMix64) {
  EXPECT_THAT(contents<uint64_t>(R"({"type": "ulong", "count": 3, "random": {"seed": 1234567}})"),
              ElementsAre(6457827717110365317U, 3203168211198807973U, 9817491932198370423U));
  EXPECT_THAT(contents<int>(R"({"type": "int2", "count": 1, "random": {"seed": 1234567, "min": -5, "max": 4}})"),
              ElementsAre(-5 + 7, -5 + 3));
  EXPECT_FLOAT_EQ(
      contents<float>(R"({"type": "float", "count": 1, "random": {"seed": 1234567, "min": 1, "max": 3}})")[0],
      1 + 2 * (6457827717110365317.0 / 0x1p64));
}

TEST_F(CaseTest, LiteralsAndFormulasAreExact) {
  EXPECT_THAT(contents<int64_t>(R"({"type": "long", "values": [-9223372036854775807, 9007199254740993]})"),
              ElementsAre(-9223372036854775807, 9007199254740993));
  EXPECT_THAT(contents<int>(R"({"type": "int", "count": 4, "formula": "i * i % 5 - 1"})"), ElementsAre(-1, 0, 3, 3));
  EXPECT_THAT(contents<uint16_t>(R"({"type": "half", "count": 1, "fill": 1.5})"), ElementsAre(0x3E00));
}

TEST_F(CaseTest, ReadsNumpyFiles) {
  const auto save = [&](const std::string& header) {
    write_file(folder_.path() / "a.npy", std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' +
                                             header + std::string("\1\0\2\0\3\0\4\0", 8));
  };
  const std::string members = R"("buffers": {"a": {"type": "short", "file": "a.npy"}})";
  save("{'descr': '<i2', 'fortran_order': False, 'shape': (2, 2), }\n");
  EXPECT_THAT(contents<int16_t>(R"({"type": "short", "file": "a.npy"})"), ElementsAre(1, 2, 3, 4));
  save("{'descr': '<i2', 'fortran_order': True, 'shape': (2, 2), }\n");
  EXPECT_THAT(mistake(members), HasSubstr("Fortran order"));
  save("{'descr': '>i2', 'fortran_order': False, 'shape': (4,), }\n");
  EXPECT_THAT(mistake(members), HasSubstr("'>i2'"));
  save("{'descr': '<i2', 'fortran_order': False, 'shape': (5,), }\n");
  EXPECT_THAT(mistake(members), HasSubstr("cut short"));
  save("{'descr': '<f8', 'fortran_order': False, 'shape': (), }\n");
  EXPECT_THAT(mistake(members), HasSubstr("holds double values, but a buffer of short needs short"));
}

TEST_F(CaseTest, MistakesAreNamedWithTheirPlace) {
  const std::pair<std::string, std::string> examples[] = {
      {R"("bufers": {})", "2:1: error: unknown key 'bufers'"},
      {"/* a */ // b\n \"bytes\": 1, \"bytes\": 2", "3:14: error: 'bytes' is given twice"},
      {R"("options": ["a" "b"])", "2:19: error: syntax error"},
      {R"("buffers": {"a": {"type": "flaot", "count": 1}})", "2:19: error: unknown type 'flaot'"},
      {R"("buffers": {"a": {"type": "int"}})", "2:13: error: 'a' needs a 'count'"},
      {R"("buffers": {"a": {"type": "int", "count": "5 / 2"}})", "2:34: error: expected a whole number"},
      {R"("buffers": {"a": {"type": "int", "count": "2^60"}})", "2:13: error: the buffers are larger"},
      {R"("buffers": {"a": {"type": "char", "values": [1,2, 300]}})", "2:51: error: 300 is not a value of type char"},
      {R"("launches": [{"kernel": "k", "global": [1, "m"]}])", "2:44: error: in \"m\""},
      {R"("launches": [{"kernel": "k", "global": [1], "args": ["a"]}])", "2:54: error: there is no buffer 'a'"},
      {R"("launches": [{"for": "s", "while": "1", "launches": []}])", "2:14: error: the loops take more than"},
      {R"("buffers": {"a": {"type": "int", "count": 1}}, "expect": {"a": {}})", "2:59: error: 'a' has no expected"},
      {R"("buffers": {"a": {"type": "int", "count": 2}}, "expect": {"a": {"values": [1]}})", "2:59: error: 1 elements"},
  };
  for (const auto& [members, message] : examples) EXPECT_THAT(mistake(members), testing::StartsWith(message));
  EXPECT_THROW(read_whole(R"({"version": 2, "program": ["true"]})"), SourceError);
}

TEST_F(CaseTest, TakesAByteOrderMarkAndCrlf) {
  EXPECT_THAT(read_whole("\xEF\xBB\xBF{\"version\": 1, // comment\r\n\"program\": [\"x\"]}\r\n").program,
              ElementsAre("x"));
}

}  // namespace
}  // namespace kernport::harness
