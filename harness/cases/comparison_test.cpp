#include "harness/cases/comparison.h"

#include <gtest/gtest.h>

#include <cmath>

namespace kernport::harness {
namespace {

template <class T>
std::string compare(const char* type_name, std::vector<T> actual, std::vector<T> expected, Tolerance tolerance = {}) {
  const DataType type = *TypeTable().find(type_name);
  return find_difference("x", type, actual.size() * sizeof(T) / type.size, reinterpret_cast<std::byte*>(actual.data()),
                         reinterpret_cast<std::byte*>(expected.data()), tolerance)
      .value_or("right");
}

TEST(Comparison, NamesTheFirstWrongScalarAndBothValues) {
  EXPECT_EQ(compare<int>("int2", {1, 2, 3, 9, 8, 6}, {1, 2, 3, 4, 5, 6}),
            "x[1].s1 is 9, expected 4; 2 of 6 values are wrong");
  EXPECT_EQ(compare<uint32_t>("uint", {0xCDCDCDCD}, {1}),
            "x[0] is 3452816845 (poison), expected 1; 1 of 1 values are wrong");
}

TEST(Comparison, AnyOneToleranceIsEnough) {
  EXPECT_NE(compare<float>("float", {1 + 0x1p-23F}, {1}), "right");
  EXPECT_EQ(compare<float>("float", {1 + 0x1p-22F}, {1}, {.ulp = 2}), "right");
  EXPECT_NE(compare<float>("float", {1 + 0x3p-23F}, {1}, {.ulp = 2}), "right");
  EXPECT_EQ(compare<double>("double", {0x1p-1074}, {0}, {.ulp = 1}), "right");
  EXPECT_EQ(compare<float>("float", {1001, 0.1F}, {1000, 0}, {.absolute = 0.2, .relative = 0.01}), "right");
  EXPECT_NE(compare<float>("float", {1001, 0.1F}, {1000, 0}, {.absolute = 0.2}), "right");
  EXPECT_NE(compare<float>("float", {1001, 0.1F}, {1000, 0}, {.relative = 0.01}), "right");
}

TEST(Comparison, NoToleranceExcusesNanInfinityOrAnInteger) {
  const Tolerance loose{.absolute = 1e300, .relative = 1e300, .ulp = 1e300};
  EXPECT_NE(compare<float>("float", {NAN}, {1}, loose), "right");
  EXPECT_NE(compare<float>("float", {1}, {NAN}, loose), "right");
  EXPECT_NE(compare<float>("float", {1}, {INFINITY}, loose), "right");
  EXPECT_EQ(compare<float>("float", {-NAN, INFINITY, -0.0F}, {NAN, INFINITY, 0}), "right");
  EXPECT_NE(compare<int64_t>("long", {INT64_MAX}, {INT64_MAX - 1}, loose), "right");
  EXPECT_EQ(compare<int>("int", {-1}, {1}, {.absolute_for_integers = 2}), "right");
  EXPECT_NE(compare<int>("int", {INT32_MIN}, {INT32_MAX}, {.absolute_for_integers = 2}), "right");
}

TEST(Comparison, PaddingOrderAndOutliers) {
  EXPECT_EQ(compare<int>("int3", {1, 2, 3, 7}, {1, 2, 3, 8}), "right");
  EXPECT_EQ(compare<int>("int2", {3, 4, 1, 2}, {1, 2, 3, 4}, {.any_order = true}), "right");
  EXPECT_NE(compare<int>("int2", {1, 4, 3, 2}, {1, 2, 3, 4}, {.any_order = true}), "right");
  EXPECT_EQ(compare<int>("int", {1, 0, 0, 0}, {0, 0, 0, 0}, {.outliers = 0.25}), "right");
  EXPECT_NE(compare<int>("int", {1, 1, 0, 0}, {0, 0, 0, 0}, {.outliers = 0.25}), "right");
}

TEST(Comparison, NamesTheFirstWrongLine) {
  EXPECT_EQ(find_difference("a\nbc\n", "a\nbd\n"), "line 2 of the output is \"bc\", expected \"bd\"");
  EXPECT_EQ(find_difference("a\n", "a\nb\n"), "line 2 of the output is the end of the output, expected \"b\"");
  EXPECT_EQ(find_difference("a\n", "a\n"), std::nullopt);
}

}  // namespace
}  // namespace kernport::harness
