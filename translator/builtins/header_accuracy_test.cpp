// The header's floating-point functions against the C library's long double ones, within OpenCL's bounds.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "kernport/builtins.h"

namespace {

namespace kp = kernport;
using Exact = long double;
constexpr Exact kPi = 3.14159265358979323846264338327950288L;
constexpr size_t kLanes = 8;

template <class T>
std::vector<T> special_values() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> values{0, 0.25, 0.5, 1, 1.5, 2, 2.5, 3, 89, 709.782712, 710, 0x1p23 - 0.5, 0x1p23 + 1, 1e30};
  values.insert(values.end(), {Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity(),
                               Limits::quiet_NaN(), std::nextafter(T(0.5), T(0)), std::nextafter(T(1), T(0))});
  for (const T value : std::vector(values)) values.push_back(-value);
  return values;
}

/// Every pair of special values, then random bits, and random values of everyday sizes.
template <class T>
struct Inputs {
  std::vector<T> x, y;

  Inputs() {
    for (const T first : special_values<T>()) {
      for (const T second : special_values<T>()) {
        x.push_back(first);
        y.push_back(second);
      }
    }
    std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
    for (std::vector<T>* values : {&x, &y}) {
      for (int i = 0; i < 4096; ++i) values->push_back(kp::detail::from_bits<T>(random()));
      for (const T range : {1, 4, 30, 160, 1100}) {
        for (int i = 0; i < 2048; ++i) values->push_back(std::uniform_real_distribution<T>(-range, range)(random));
      }
    }
  }
};

template <class T>
double ulp_error(T got, Exact exact) {
  using Limits = std::numeric_limits<T>;
  constexpr double kWrong = std::numeric_limits<double>::infinity();
  if (std::isnan(exact) || std::isnan(got)) return std::isnan(exact) && std::isnan(got) ? 0 : kWrong;
  if (exact == 0 || std::isinf(exact)) return got == exact && std::signbit(got) == std::signbit(exact) ? 0 : kWrong;
  if (got == static_cast<T>(exact)) return 0;
  const Exact value = std::isinf(got) ? std::copysign(std::ldexp(1.0L, Limits::max_exponent), got) : got;
  const int exponent = std::max(std::ilogb(exact), Limits::min_exponent - 1);
  return static_cast<double>(std::ldexp(std::fabs(value - exact), Limits::digits - 1 - exponent));
}

template <class T>
using Lanes = void (*)(T* result, const T* x, const T* y);

template <class T>
void expect_within(const char* name, double bound, Exact (*reference)(Exact, Exact), T (*scalar)(T, T),
                   Lanes<T> lanes) {
  static const Inputs<T> inputs;
  for (size_t first = 0; first < inputs.x.size(); first += kLanes) {
    alignas(64) T results[kLanes];
    alignas(64) T y[kLanes];
    std::copy_n(&inputs.x[first], kLanes, results);
    std::copy_n(&inputs.y[first], kLanes, y);
    if (lanes != nullptr) lanes(results, results, y);
    for (size_t i = 0; i < kLanes; ++i) {
      const T x = inputs.x[first + i];
      const Exact exact = reference(x, y[i]);
      for (const T got : {scalar(x, y[i]), lanes != nullptr ? results[i] : static_cast<T>(exact)}) {
        ASSERT_LE(ulp_error(got, exact), bound) << name << std::hexfloat << '(' << x << ", " << y[i] << ") gives "
                                                << got << " for " << exact << " in " << sizeof(T) * 8 << " bits";
      }
    }
  }
}

template <class Scalar, class Vector = std::nullptr_t>
void check(const char* name, double bound, Exact (*reference)(Exact, Exact), Scalar scalar, Vector lanes = nullptr) {
  expect_within<float>(name, bound, reference, scalar, lanes);
  expect_within<double>(name, bound, reference, scalar, lanes);
}

#define OF_XY(expression) []([[maybe_unused]] auto x, [[maybe_unused]] auto y) -> decltype(x) { return expression; }
#define CHECK(call, bound, reference) check(#call, bound, OF_XY(reference), OF_XY(kp::call))
#define CHECK_LANES(name, bound, ...)                                              \
  check(#name, bound, OF_XY(::name##l(__VA_ARGS__)), OF_XY(kp::name(__VA_ARGS__)), \
        []<class T>(T* result, const T* x, [[maybe_unused]] const T* y) {          \
          kp::name##_lanes<kLanes>(result, __VA_ARGS__);                           \
        })

TEST(Accuracy, Trigonometry) {
  CHECK_LANES(sin, 4, x);
  CHECK_LANES(cos, 4, x);
  CHECK_LANES(tan, 5, x);
  CHECK_LANES(asin, 4, x);
  CHECK_LANES(acos, 4, x);
  CHECK_LANES(atan, 5, x);
  CHECK_LANES(atan2, 6, x, y);
  CHECK_LANES(hypot, 4, x, y);
}

TEST(Accuracy, Hyperbolic) {
  CHECK_LANES(sinh, 4, x);
  CHECK_LANES(cosh, 4, x);
  CHECK_LANES(tanh, 5, x);
  CHECK_LANES(asinh, 4, x);
  CHECK_LANES(acosh, 4, x);
  CHECK_LANES(atanh, 5, x);
}

TEST(Accuracy, ExponentialsAndLogarithms) {
  CHECK_LANES(exp, 3, x);
  CHECK_LANES(exp2, 3, x);
  CHECK_LANES(exp10, 3, x);
  CHECK_LANES(expm1, 3, x);
  CHECK_LANES(log, 3, x);
  CHECK_LANES(log2, 3, x);
  CHECK_LANES(log10, 3, x);
  CHECK_LANES(log1p, 2, x);
  CHECK_LANES(erf, 16, x);
  CHECK_LANES(erfc, 16, x);
  CHECK(tgamma(x), 16, tgammal(x));
}

int small_integer(Exact y) { return std::fabs(y) < 1e6 ? static_cast<int>(y) : 7; }

Exact root(Exact x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0)) return NAN;
  const Exact magnitude = expl(logl(fabsl(x)) / n);
  return n % 2 == 0 ? magnitude : copysignl(magnitude, x);
}

TEST(Accuracy, PowersAndRoots) {
  CHECK_LANES(pow, 16, x, y);
  CHECK_LANES(cbrt, 2, x);
  check("rsqrt", 2, OF_XY(1 / sqrtl(x)), OF_XY(kp::rsqrt(x)),
        []<class T>(T* result, const T* x, const T*) { kp::rsqrt_lanes<kLanes>(result, x); });
  CHECK(pown(x, small_integer(y)), 16, powl(x, small_integer(y)));
  CHECK(rootn(x, small_integer(y)), 16, root(x, small_integer(y)));
  CHECK(powr_from_pow(kp::pow(kp::fabs(x), y), x, y), 16, x < 0 ? NAN : expl(y * logl(fabsl(x))));
}

Exact sin_pi(Exact x) {
  if (std::isinf(x)) return NAN;
  const Exact nearest = rintl(x);
  return x == nearest ? copysignl(0, x) : sinl(kPi * (x - nearest)) * (fmodl(nearest, 2) == 0 ? 1 : -1);
}
Exact cos_pi(Exact x) { return sin_pi(fmodl(fabsl(x), 2) + 0.5L); }

TEST(Accuracy, HalfTurns) {
  CHECK(sinpi(x), 4, sin_pi(x));
  CHECK(cospi(x), 4, cos_pi(x));
  CHECK(tanpi(x), 6, sin_pi(x) / cos_pi(x));
  CHECK(asinpi(x), 5, asinl(x) / kPi);
  CHECK(acospi(x), 5, acosl(x) / kPi);
  CHECK(atanpi(x), 5, atanl(x) / kPi);
  CHECK(atan2pi(x, y), 6, atan2l(x, y) / kPi);
}

TEST(Accuracy, ExactFunctions) {
  static int exponent = 0;
  static Exact whole = 0;
  CHECK(round(x), 0, roundl(x));
  CHECK(logb(x), 0, logbl(x));
  CHECK(frexp(x), 0, frexpl(x, &exponent));
  CHECK(frexp_exponent(x), 0, (frexpl(x, &exponent), std::isfinite(x) ? exponent : 0));
  CHECK(ldexp(x, small_integer(y)), 0, ldexpl(x, small_integer(y)));
  CHECK(modf(x), 0, modfl(x, &whole));
  CHECK(fdim(x, y), 0.5001, fdiml(x, y));
  CHECK(fabs(kp::fmin(x, y)), 0, fabsl(std::isnan(x) ? y : std::isnan(y) ? x : fminl(x, y)));
  CHECK(fabs(kp::fmax(x, y)), 0, fabsl(std::isnan(x) ? y : std::isnan(y) ? x : fmaxl(x, y)));
  CHECK(degrees(x), 2, x * 180 / kPi);
  CHECK(radians(x), 2, x * kPi / 180);
  expect_within<float>("fmod", 0, OF_XY(fmodl(x, y)), OF_XY(kp::fmod(x, y)), kp::fmod_lanes<kLanes>);
  expect_within<float>("nextafter", 0, OF_XY(nextafterf(x, y)), OF_XY(kp::nextafter(x, y)), nullptr);
  expect_within<double>("nextafter", 0, OF_XY(nextafter(x, y)), OF_XY(kp::nextafter(x, y)), nullptr);
}

TEST(Accuracy, LanesFillWholeVectors) {
  alignas(64) float values[256];
  for (int i = 0; i < 256; ++i) values[i] = static_cast<float>(i - 128);
  kp::exp2_lanes<256>(values, values);
  for (int i = 0; i < 256; ++i) EXPECT_EQ(values[i], std::ldexp(1.0F, i - 128));
}

TEST(Accuracy, WholePowersAreExact) {
  for (int base = -12; base <= 12; ++base) {
    double exact = 1;
    for (int n = 0; n <= 6; ++n, exact *= base)
      EXPECT_EQ(kp::pow(static_cast<float>(base), static_cast<float>(n)), exact);
  }
}

TEST(Accuracy, SecondResults) {
  EXPECT_EQ(kp::remquo_quotient(1000.0F, 3.0F), 333 % 128);
  EXPECT_EQ(kp::remquo_quotient(-127.5, 1.0), 0);
  EXPECT_EQ(kp::remquo_quotient(126.5, -1.0), -126);
  EXPECT_EQ(kp::remquo_quotient(0x1.fp127F, 0x1.1p127F), 2);
  EXPECT_EQ(kp::remquo_quotient(1.0F, 0.0F), 0);
  EXPECT_EQ(kp::lgamma_sign(-0.5F), -1);
  EXPECT_EQ(kp::lgamma_sign(-1.5), 1);
  EXPECT_EQ(kp::lgamma_sign(-2.0), 0);
  EXPECT_FLOAT_EQ(kp::lgamma(5.0F), std::log(24.0F));
  EXPECT_EQ(kp::fract(-0x1p-60F, 0x1.fffffep-1F), 0x1.fffffep-1F);
  EXPECT_EQ(kp::ilogb(0x1p-149F), -149);
  EXPECT_EQ(kp::ilogb(0.0), std::numeric_limits<int>::min());
  EXPECT_EQ(kp::ilogb(NAN), std::numeric_limits<int>::max());
}

}  // namespace
