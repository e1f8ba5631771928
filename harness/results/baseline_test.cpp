#include "harness/results/baseline.h"

#include <gtest/gtest.h>

namespace kernport::harness {
namespace {

Result result(Outcome outcome, std::vector<double> samples = {}) {
  return {.name = "c", .backend = "b", .outcome = outcome, .samples = std::move(samples)};
}

std::string change(const Result& before, const Result& now) {
  const std::vector<std::string> lines = find_regressions({.results = {before}}, {now}, 0.1);
  return lines.empty() ? "" : lines.front();
}

TEST(Samples, OneOutlierMovesNeitherMedianNorSpread) {
  const Result timed = result(Outcome::Pass, {1000, 9, 10, 8, 11});
  EXPECT_EQ(timed.median(), 10);
  EXPECT_EQ(timed.spread(), 0.1);
  EXPECT_EQ(result(Outcome::Pass, {1, 2}).median(), 1.5);
}

TEST(Baseline, OnlyANewFailureIsARegression) {
  EXPECT_EQ(change(result(Outcome::Pass), result(Outcome::Wrong)), "c on b: wrong, was pass");
  EXPECT_EQ(change(result(Outcome::Pass), result(Outcome::Unsupported)), "c on b: unsupported, was pass");
  EXPECT_EQ(change(result(Outcome::BuildError), result(Outcome::Wrong)), "c on b: wrong, was build-error");
  EXPECT_EQ(change({.name = "other"}, result(Outcome::Crash)), "c on b: crash, and is new");
  EXPECT_EQ(change(result(Outcome::Wrong), result(Outcome::Wrong)), "");
  EXPECT_EQ(change(result(Outcome::Wrong), result(Outcome::Pass, {1})), "");
}

TEST(Baseline, ASlowdownMustClearTheMarginAndTheNoise) {
  const Result before = result(Outcome::Pass, {0.98, 1, 1.02});
  EXPECT_EQ(change(before, result(Outcome::Pass, {1.4, 1.5, 1.6})), "c on b: takes 1.50 s, took 1.00 s");
  EXPECT_EQ(change(before, result(Outcome::Pass, {1.04, 1.05, 1.06})), "");
  EXPECT_EQ(change(before, result(Outcome::Pass, {1.01, 1.5, 1.6})), "");
}

}  // namespace
}  // namespace kernport::harness
