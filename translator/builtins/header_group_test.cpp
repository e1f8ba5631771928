// The header's functions that several work-items share: atomics and sub-group operations.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <thread>
#include <vector>

#include "kernport/builtins.h"

namespace {

namespace kp = kernport;

TEST(Atomics, LoseNoUpdateBetweenThreads) {
  constexpr int kThreads = 4;
  constexpr int kRounds = 100000;
  int count = 0;
  float sum = 0;
  long greatest = -1;
  {
    std::vector<std::jthread> threads(kThreads);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (int i = 0; i < kRounds; ++i) {
          kp::atomic_max(&greatest, long{kp::atomic_add(&count, 1)});
          kp::atomic_add(&sum, 1.0F);
        }
      });
    }
  }
  EXPECT_EQ(count, kThreads * kRounds);
  EXPECT_EQ(sum, kThreads * kRounds);
  EXPECT_EQ(greatest, kThreads * kRounds - 1);
}

TEST(Atomics, ReturnTheOldValueAndWrap) {
  int value = INT_MAX;
  EXPECT_EQ(kp::local_atomic_add(&value, 1), INT_MAX);
  EXPECT_EQ(kp::atomic_cmpxchg(&value, 0, 5), INT_MIN);
  EXPECT_EQ(kp::local_atomic_cmpxchg(&value, INT_MIN, 6), INT_MIN);
  EXPECT_EQ(kp::atomic_xor(&value, 3), 6);
  EXPECT_EQ(kp::atomic_xchg(&value, -1), 5);
  EXPECT_EQ(kp::atomic_load(&value), -1);
  double real = NAN;
  kp::atomic_min(&real, 2.0);
  kp::atomic_min(&real, double{NAN});
  EXPECT_EQ(real, 2);
}

class SubGroups : public testing::TestWithParam<unsigned> {
 protected:
  using Lanes = std::array<int, 32>;

  static int value(unsigned lane) { return static_cast<int>(lane * 37 % 23) - 9; }
  static bool is_active(unsigned lane) { return (GetParam() >> lane & 1) != 0; }

  static int sum(unsigned first, unsigned end) {
    int total = 0;
    for (unsigned lane = first; lane < end; ++lane) total += is_active(lane) ? value(lane) : 0;
    return total;
  }

  /// Runs `operation` in place, and expects idle lanes to keep their values.
  template <class Operation, class Expected, class... More>
  static void expect(Operation operation, Expected expected, const More*... more) {
    Lanes lanes;
    Lanes wanted;
    for (unsigned lane = 0; lane < 32; ++lane) {
      lanes[lane] = value(lane);
      wanted[lane] = is_active(lane) ? expected(lane) : value(lane);
    }
    operation(lanes.data(), GetParam(), lanes.data(), more...);
    EXPECT_EQ(lanes, wanted);
  }
};

TEST_P(SubGroups, CombineOnlyActiveLanes) {
  expect(kp::sub_group_reduce_add, [](unsigned) { return sum(0, 32); });
  expect(kp::sub_group_scan_inclusive_add, [](unsigned lane) { return sum(0, lane + 1); });
  expect(kp::sub_group_scan_exclusive_add, [](unsigned lane) { return sum(0, lane); });
  expect(kp::sub_group_scan_exclusive_min, [](unsigned lane) {
    int least = INT_MAX;
    for (unsigned i = 0; i < lane; ++i) least = is_active(i) ? std::min(least, value(i)) : least;
    return least;
  });
  const std::vector<unsigned> size(32, 8);
  expect(
      kp::sub_group_clustered_reduce_add, [](unsigned lane) { return sum(lane & ~7U, (lane | 7) + 1); }, size.data());
}

TEST_P(SubGroups, MoveValuesBetweenLanes) {
  std::array<unsigned, 32> source{};
  for (unsigned lane = 0; lane < 32; ++lane) source[lane] = lane + 33;
  expect(kp::sub_group_shuffle<int>, [](unsigned lane) { return value((lane + 1) % 32); }, source.data());
  expect(kp::sub_group_broadcast_first<int>, [](unsigned) { return value(__builtin_ctz(GetParam())); });

  std::array<unsigned, 32> votes{};
  Lanes predicates{};
  for (int lane = 0; lane < 32; ++lane) predicates[lane] = lane % 2 * 6;
  kp::sub_group_ballot(votes.data(), GetParam(), predicates.data());
  EXPECT_EQ(votes[__builtin_ctz(GetParam())], GetParam() & 0xAAAAAAAA);
}

INSTANTIATE_TEST_SUITE_P(Masks, SubGroups, testing::Values(0xFFFFFFFF, 0x7F, 0x80000000, 0x9C3A61D4));

}  // namespace
