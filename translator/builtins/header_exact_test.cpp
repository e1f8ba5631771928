// The header's integer functions against 128-bit arithmetic, and its rounding against the processor's.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <limits>
#include <vector>

#include "kernport/builtins.h"

namespace {

namespace kp = kernport;
using Wide = __int128_t;

/// Every value of a byte. Of a wider type, the powers of two and their neighbours.
template <class T>
std::vector<T> samples() {
  std::vector<T> values;
  if constexpr (sizeof(T) == 1) {
    for (int i = 0; i < 256; ++i) values.push_back(static_cast<T>(i));
    return values;
  }
  for (size_t shift = 0; shift < sizeof(T) * 8; ++shift) {
    const Wide power = Wide{1} << shift;
    for (const Wide value : {power, power - 1, -power, power * 3 + 1}) values.push_back(static_cast<T>(value));
  }
  return values;
}

template <class T>
T saturated(Wide value) {
  return static_cast<T>(std::clamp<Wide>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

template <class T>
class Integers : public testing::Test {};
using IntegerTypes =
    testing::Types<signed char, unsigned char, short, unsigned short, int, unsigned, long, unsigned long>;
TYPED_TEST_SUITE(Integers, IntegerTypes);

TYPED_TEST(Integers, AreExact) {
  using T = TypeParam;
  using Bits = std::make_unsigned_t<T>;
  constexpr int kBits = sizeof(T) * 8;
  const std::vector<T> values = samples<T>();
  const auto magnitude = [](Wide value) { return value < 0 ? -value : value; };
  for (const T x : values) {
    const auto bits = static_cast<Bits>(x);
    for (const T y : values) {
      const auto product = static_cast<Wide>(static_cast<__uint128_t>(Wide{x}) * static_cast<__uint128_t>(Wide{y}));
      const bool overflows = !std::is_signed_v<T> && product >> kBits != 0;
      const std::pair<const char*, bool> checks[] = {
          {"abs", kp::abs(x) == magnitude(x)},
          {"clz", static_cast<int>(kp::clz(x)) == std::countl_zero(bits)},
          {"ctz", static_cast<int>(kp::ctz(x)) == std::countr_zero(bits)},
          {"popcount", static_cast<int>(kp::popcount(x)) == std::popcount(bits)},
          {"abs_diff", kp::abs_diff(x, y) == magnitude(Wide{x} - y)},
          {"add_sat", kp::add_sat(x, y) == saturated<T>(Wide{x} + y)},
          {"sub_sat", kp::sub_sat(x, y) == saturated<T>(Wide{x} - y)},
          {"hadd", kp::hadd(x, y) == (Wide{x} + y) >> 1},
          {"rhadd", kp::rhadd(x, y) == (Wide{x} + y + 1) >> 1},
          {"mul_hi", kp::mul_hi(x, y) == static_cast<T>(product >> kBits)},
          {"mad_sat", kp::mad_sat(x, y, x) == (overflows ? T(-1) : saturated<T>(product + x))},
          {"rotate", kp::rotate(x, y) == static_cast<T>(std::rotl(bits, static_cast<int>(y & (kBits - 1))))},
      };
      for (const auto& [name, holds] : checks) ASSERT_TRUE(holds) << name << ' ' << +x << ' ' << +y;
    }
  }
}

template <class To, class From>
To converted(From value, int mode) {
  const volatile long double exact = value;
  std::fesetround(mode);
  const volatile To result = static_cast<To>(exact);
  std::fesetround(FE_TONEAREST);
  return result;
}

template <class To, class From>
void expect_directed_rounding(const std::vector<From>& values) {
  for (const From x : values) {
    const auto nearest = static_cast<To>(x);
    ASSERT_EQ(kp::round_up(nearest, x), converted<To>(x, FE_UPWARD)) << x;
    ASSERT_EQ(kp::round_down(nearest, x), converted<To>(x, FE_DOWNWARD)) << x;
    ASSERT_EQ(kp::round_to_zero(nearest, x), converted<To>(x, FE_TOWARDZERO)) << x;
  }
}

TEST(Rounding, MatchesTheProcessor) {
  expect_directed_rounding<float>(samples<int>());
  expect_directed_rounding<float>(samples<unsigned>());
  expect_directed_rounding<float>(samples<long>());
  expect_directed_rounding<float>(samples<unsigned long>());
  expect_directed_rounding<double>(samples<long>());
  expect_directed_rounding<double>(samples<unsigned long>());
  std::vector<double> reals{0, INFINITY, -INFINITY};
  for (int exponent = -160; exponent < 140; ++exponent) {
    for (const double fraction : {1.0, -1.1, 1.3, -1.9999999999, 1.9999999999}) {
      reals.push_back(std::ldexp(fraction, exponent));
    }
  }
  expect_directed_rounding<float>(reals);
}

TEST(Rounding, BracketsEveryGapBetweenHalves) {
  const auto half = [](unsigned bits) { return static_cast<float>(kp::detail::from_bits<_Float16>(bits)); };
  for (unsigned bits = 0; bits < 0x7C00; ++bits) {
    const float low = half(bits);
    const float high = half(bits + 1);
    for (const float x : {std::nextafter(low, high), std::nextafter(high, low)}) {
      const auto nearest = static_cast<_Float16>(x);
      const auto negative = static_cast<_Float16>(-x);
      ASSERT_TRUE(kp::round_up(nearest, x) == high && kp::round_down(nearest, x) == low &&
                  kp::round_to_zero(nearest, x) == low && kp::round_up(negative, -x) == -low &&
                  kp::round_down(negative, -x) == -high && kp::round_to_zero(negative, -x) == -low)
          << x;
    }
  }
  EXPECT_TRUE(kp::round_to_zero(static_cast<_Float16>(-70000), -70000) == -65504);
  EXPECT_TRUE(kp::round_down(static_cast<_Float16>(32767), short{32767}) == 32752);
}

TEST(Halves, AreClassifiedByTheirOwnFormat) {
  for (unsigned bits = 0; bits < 0x10000; ++bits) {
    const auto x = kp::detail::from_bits<_Float16>(bits);
    const auto wide = static_cast<float>(x);
    ASSERT_EQ(kp::isnormal(x), std::isfinite(wide) && std::fabs(wide) >= 0x1p-14F) << bits;
    ASSERT_EQ(kp::signbit(x), bits >= 0x8000) << bits;
  }
  EXPECT_TRUE(kp::nextafter(static_cast<_Float16>(1), static_cast<_Float16>(2)) == 1 + 0x1p-10F);
}

}  // namespace
