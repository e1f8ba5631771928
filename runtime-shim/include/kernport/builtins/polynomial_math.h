// The commonest transcendental functions of a float, as branch-free polynomials that vectorise in a lane loop.
// Coefficients in hexadecimal are minimax fits of the relative error.
#pragma once

#include "kernport/builtins/common.h"

namespace kernport {
namespace detail {

/// Coefficients from the constant term up.
template <class T, class... More>
KERNPORT_INLINE T polynomial(T x, T first, More... more) {
  if constexpr (sizeof...(more) == 0) {
    return first;
  } else {
    return mad(polynomial(x, more...), x, first);
  }
}

/// Adding this rounds a small float to an integer, and leaves that in the low bits.
inline constexpr float kRounder = 0x1.8p23F;

// The high part has few bits, so its small multiples are exact.
inline constexpr float kLn2High = 0x1.62e4p-1F;
inline constexpr float kLn2Low = 0x1.7f7d1cp-20F;

/// `x` times 2 to the integer in `rounded`. That takes two steps, since the power itself may be out of range.
KERNPORT_INLINE float scale(float x, float rounded) {
  const unsigned exponent = bits_of(rounded);
  const unsigned half = exponent >> 1 << 23;
  return from_bits<float>(bits_of(x) + half) * from_bits<float>((exponent << 23) - half + bits_of(1.0F));
}

/// x = (1 + fraction) * 2^exponent, where 1 + fraction is within a factor of sqrt(2) of 1. The exponent of a number
/// that has none is its logarithm.
struct Binade {
  float fraction;
  float exponent;
};

KERNPORT_INLINE Binade binade(float x) {
  constexpr unsigned kRootOfHalf = 0x3F3504F3;
  const bool is_tiny = x < 0x1p-126F;
  const unsigned bits = bits_of(x * (is_tiny ? 0x1p23F : 1.0F)) - kRootOfHalf;
  const float exponent = float(int(bits) >> 23) - (is_tiny ? 23.0F : 0.0F);
  const float special = x == 0 ? lowest<float>() : __builtin_nanf("");
  const float positive = x < highest<float>() ? exponent : x;
  return {from_bits<float>((bits & 0x7FFFFF) + kRootOfHalf) - 1, x <= 0 ? special : positive};
}

/// sin(x - turns * pi), negated if the integer in `rounded` is odd.
KERNPORT_INLINE float reduced_sin(float x, float turns, float rounded) {
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA)
  const float r = mad(turns, 0x1.ee59dap-49F, mad(turns, 0x1.777a5cp-24F, mad(turns, -0x1.921fb6p+1F, x)));
#else
  const float r = float(x - turns * 0x1.921fb544p+1 - turns * 0x1.0b4611a626331p-33);
#endif
  const float square = r * r;
  const float factor = polynomial(square, -0x1.55554ap-3F, 0x1.110e86p-7F, -0x1.9f612cp-13F, 0x1.5ce4fap-19F);
  return from_bits<float>(bits_of(mad(square * factor, r, r)) ^ (bits_of(rounded) << 31));
}

/// Whether the reduction above keeps sin and cos within OpenCL's bounds.
KERNPORT_INLINE bool is_moderate(float angle) { return fabs(angle) < 0x1p18F; }

KERNPORT_INLINE float moderate_sin(float x) {
  const float rounded = mad(fabs(x), 0x1.45f306p-2F, kRounder);
  const float of_magnitude = reduced_sin(fabs(x), rounded - kRounder, rounded);
  return from_bits<float>(bits_of(of_magnitude) ^ (bits_of(x) & kSignBit<float>));
}

KERNPORT_INLINE float moderate_cos(float x) {
  const float rounded = mad(x, 0x1.45f306p-2F, 0.5F) + kRounder;
  return reduced_sin(x, rounded - kRounder - 0.5F, rounded);
}

}  // namespace detail

KERNPORT_INLINE f32 exp(f32 x) {
  using namespace detail;
  const float limited = min(max(x, -104.0F), 89.0F);
  const float rounded = mad(limited, 0x1.715476p+0F, kRounder);
  const float r = mad(rounded - kRounder, -kLn2Low, mad(rounded - kRounder, -kLn2High, limited));
  const float power =
      polynomial(r, 1.0F, 1.0F, 0x1.fffffcp-2F, 0x1.555492p-3F, 0x1.5558b6p-5F, 0x1.1239a2p-7F, 0x1.6a4748p-10F);
  return isnan(x) ? x : scale(power, rounded);
}

KERNPORT_INLINE f32 exp2(f32 x) {
  using namespace detail;
  const float limited = min(max(x, -151.0F), 129.0F);
  const float rounded = limited + kRounder;
  const float power = polynomial(limited - (rounded - kRounder), 1.0F, 0x1.62e43p-1F, 0x1.ebfbdcp-3F, 0x1.c6af7cp-5F,
                                 0x1.3b2dep-7F, 0x1.5f082ep-10F, 0x1.416b5p-13F);
  return isnan(x) ? x : scale(power, rounded);
}

KERNPORT_INLINE f32 log(f32 x) {
  const detail::Binade split = detail::binade(x);
  const float f = split.fraction;
  const float factor = detail::polynomial(f, -0x1.fffffap-2F, 0x1.5556f2p-2F, -0x1.0004acp-2F, 0x1.98d32ap-3F,
                                          -0x1.535b18p-3F, 0x1.317fa6p-3F, -0x1.250e42p-3F, 0x1.65f792p-4F);
  return mad(split.exponent, 0x1.62e43p-1F, mad(f * f, factor, f));
}

KERNPORT_INLINE f32 log2(f32 x) {
  const detail::Binade split = detail::binade(x);
  const float factor = detail::polynomial(split.fraction, 0x1.715476p+0F, -0x1.715476p-1F, 0x1.ec7208p-2F,
                                          -0x1.7156c8p-2F, 0x1.273996p-2F, -0x1.eb171cp-3F, 0x1.abb9a2p-3F,
                                          -0x1.8bd998p-3F, 0x1.4ee6c6p-3F, -0x1.4791p-4F);
  return mad(split.fraction, factor, split.exponent);
}

/// Computed in double precision, so that a power that is a float comes out exactly.
KERNPORT_INLINE f32 pow(f32 x, f32 y) {
  using namespace detail;
  constexpr double kLn2 = 0.69314718055994530942;
  constexpr double kWideRounder = 0x1.8p52;
  const Binade split = binade(fabs(x));
  const double s = split.fraction / (2.0 + split.fraction);
  const double atanh = s * polynomial(s * s, 1.0, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11);
  const double exponent = min(max(y * mad(atanh, 2 / kLn2, f64(split.exponent)), -200.0), 200.0);
  const double rounded = exponent + kWideRounder;
  const double r = (exponent - (rounded - kWideRounder)) * kLn2;
  const double power = polynomial(r, 1.0, 1.0, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040);
  const float scaled = float(power * from_bits<double>((bits_of(rounded) << 52) + bits_of(1.0)));

  // The exponent is NaN for 0 times infinity too, where the result is 1.
  const float magnitude = isnan(scaled) && isordered(x, y) ? 1 : scaled;
  const float if_integer = trunc(y / 2) == y / 2 ? magnitude : copysign(magnitude, x);
  const float if_fraction = x < 0 && isfinite(x) ? __builtin_nanf("") : magnitude;
  const float result = trunc(y) == y ? if_integer : if_fraction;
  return y == 0 || x == 1 ? 1 : result;
}

KERNPORT_INLINE f32 erf(f32 x) {
  const float factor = detail::polynomial(x * x, 0x1.06eba8p-3F, -0x1.81273ep-2F, 0x1.ce2ce6p-4F, -0x1.b7f71ap-6F,
                                          0x1.53f224p-8F, -0x1.a3515ep-11F, 0x1.4771fcp-14F);
  const float log2_erfc = detail::polynomial(min(fabs(x), 4.0F) - 1, -0x1.558eaep+1F, -0x1.e75306p+1F, -0x1.37666ap+0F,
                                             -0x1.e8d6f4p-5F, 0x1.c733d4p-7F, -0x1.31643cp-9F, 0x1.7d0f3ap-13F);
  const float near = mad(x, factor, x);
  const float far = copysign(1 - exp2(log2_erfc), x);
  return fabs(x) < 1 ? near : far;
}

/// As accurate as sin for moderate angles. Beyond, only between -1 and 1.
KERNPORT_INLINE f32 native_sin(f32 x) { return min(max(detail::moderate_sin(x), -1.0F), 1.0F); }
KERNPORT_INLINE f32 native_cos(f32 x) { return min(max(detail::moderate_cos(x), -1.0F), 1.0F); }

}  // namespace kernport
