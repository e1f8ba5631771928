// The transcendental functions, one value at a time. The C library computes those that are not polynomials.
#pragma once

#include "kernport/builtins/polynomial_math.h"

namespace kernport {

KERNPORT_INLINE f32 acos(f32 x) { return __builtin_acosf(x); }
KERNPORT_INLINE f64 acos(f64 x) { return __builtin_acos(x); }
KERNPORT_INLINE f32 acosh(f32 x) { return __builtin_acoshf(x); }
KERNPORT_INLINE f64 acosh(f64 x) { return __builtin_acosh(x); }
KERNPORT_INLINE f32 asin(f32 x) { return __builtin_asinf(x); }
KERNPORT_INLINE f64 asin(f64 x) { return __builtin_asin(x); }
KERNPORT_INLINE f32 asinh(f32 x) { return __builtin_asinhf(x); }
KERNPORT_INLINE f64 asinh(f64 x) { return __builtin_asinh(x); }
KERNPORT_INLINE f32 atan(f32 x) { return __builtin_atanf(x); }
KERNPORT_INLINE f64 atan(f64 x) { return __builtin_atan(x); }
KERNPORT_INLINE f32 atan2(f32 x, f32 y) { return __builtin_atan2f(x, y); }
KERNPORT_INLINE f64 atan2(f64 x, f64 y) { return __builtin_atan2(x, y); }
KERNPORT_INLINE f32 atanh(f32 x) { return __builtin_atanhf(x); }
KERNPORT_INLINE f64 atanh(f64 x) { return __builtin_atanh(x); }
KERNPORT_INLINE f32 cos(f32 x) { return detail::is_moderate(x) ? detail::moderate_cos(x) : __builtin_cosf(x); }
KERNPORT_INLINE f64 cos(f64 x) { return __builtin_cos(x); }
KERNPORT_INLINE f32 cosh(f32 x) { return __builtin_coshf(x); }
KERNPORT_INLINE f64 cosh(f64 x) { return __builtin_cosh(x); }
KERNPORT_INLINE f64 erf(f64 x) { return __builtin_erf(x); }
KERNPORT_INLINE f32 erfc(f32 x) { return __builtin_erfcf(x); }
KERNPORT_INLINE f64 erfc(f64 x) { return __builtin_erfc(x); }
KERNPORT_INLINE f64 exp(f64 x) { return __builtin_exp(x); }
KERNPORT_INLINE f32 exp10(f32 x) { return __builtin_exp10f(x); }
KERNPORT_INLINE f64 exp10(f64 x) { return __builtin_exp10(x); }
KERNPORT_INLINE f64 exp2(f64 x) { return __builtin_exp2(x); }
KERNPORT_INLINE f32 expm1(f32 x) { return __builtin_expm1f(x); }
KERNPORT_INLINE f64 expm1(f64 x) { return __builtin_expm1(x); }
KERNPORT_INLINE f32 hypot(f32 x, f32 y) { return __builtin_hypotf(x, y); }
KERNPORT_INLINE f64 hypot(f64 x, f64 y) { return __builtin_hypot(x, y); }
KERNPORT_INLINE f64 log(f64 x) { return __builtin_log(x); }
KERNPORT_INLINE f32 log10(f32 x) { return __builtin_log10f(x); }
KERNPORT_INLINE f64 log10(f64 x) { return __builtin_log10(x); }
KERNPORT_INLINE f32 log1p(f32 x) { return __builtin_log1pf(x); }
KERNPORT_INLINE f64 log1p(f64 x) { return __builtin_log1p(x); }
KERNPORT_INLINE f64 log2(f64 x) { return __builtin_log2(x); }
KERNPORT_INLINE f64 pow(f64 x, f64 y) { return __builtin_pow(x, y); }
KERNPORT_INLINE f32 sin(f32 x) { return detail::is_moderate(x) ? detail::moderate_sin(x) : __builtin_sinf(x); }
KERNPORT_INLINE f64 sin(f64 x) { return __builtin_sin(x); }
KERNPORT_INLINE f32 sinh(f32 x) { return __builtin_sinhf(x); }
KERNPORT_INLINE f64 sinh(f64 x) { return __builtin_sinh(x); }
KERNPORT_INLINE f32 tan(f32 x) { return __builtin_tanf(x); }
KERNPORT_INLINE f64 tan(f64 x) { return __builtin_tan(x); }
KERNPORT_INLINE f32 tanh(f32 x) { return __builtin_tanhf(x); }
KERNPORT_INLINE f64 tanh(f64 x) { return __builtin_tanh(x); }
KERNPORT_INLINE f32 tgamma(f32 x) { return __builtin_tgammaf(x); }
KERNPORT_INLINE f64 tgamma(f64 x) { return __builtin_tgamma(x); }

namespace detail {

inline constexpr double kPi = 3.14159265358979323846;

// Plain lgamma writes to a global variable.
double libm_lgamma_r(double x, int* sign) noexcept __asm__("lgamma_r");

/// `x` less the nearest even integer.
template <class T>
KERNPORT_INLINE T half_turns(T x) {
  return x - 2 * rint(x / 2);
}

}  // namespace detail

KERNPORT_INLINE f32 cbrt(f32 x) { return __builtin_cbrtf(x); }
// The C library's double version is off by up to 4 ulp, where OpenCL allows 2.
KERNPORT_INLINE f64 cbrt(f64 x) { return f64(__builtin_cbrtl(x)); }

template <class T>
KERNPORT_INLINE T rsqrt(T x) {
  return 1 / sqrt(x);
}

template <class T>
inline T lgamma(T x) {
  int sign = 0;
  return T(detail::libm_lgamma_r(x, &sign));
}

/// What lgamma_r stores.
template <class T>
KERNPORT_INLINE i32 lgamma_sign(T x) {
  if (x <= 0 && x == floor(x)) return 0;
  return x < 0 && detail::half_turns(floor(x)) != 0 ? -1 : 1;
}

template <class T>
inline T acospi(T x) {
  return T(acos(f64(x)) / detail::kPi);
}

template <class T>
inline T asinpi(T x) {
  return T(asin(f64(x)) / detail::kPi);
}

template <class T>
inline T atanpi(T x) {
  return T(atan(f64(x)) / detail::kPi);
}

template <class T>
inline T atan2pi(T y, T x) {
  return T(atan2(f64(y), f64(x)) / detail::kPi);
}

template <class T>
inline T sinpi(T x) {
  const f64 turn = detail::half_turns(x);
  const f64 folded = fabs(turn) > 0.5 ? copysign(1.0, turn) - turn : turn;
  return folded == 0 ? copysign(T(0), x) : T(sin(detail::kPi * folded));
}

template <class T>
inline T cospi(T x) {
  return T(sin(detail::kPi * (0.5 - fabs(f64(detail::half_turns(x))))));
}

template <class T>
inline T tanpi(T x) {
  return T(sinpi(f64(x)) / cospi(f64(x)));
}

template <class T>
inline T pown(T x, i32 n) {
  return T(pow(f64(x), f64(n)));
}

/// powr(x, y), given `power`, which is pow(fabs(x), y).
template <class T>
KERNPORT_INLINE T powr_from_pow(T power, T x, T y) {
  const bool undefined = x < 0 || isunordered(x, y) || (y == 0 && !detail::has_exponent(x)) || (x == 1 && isinf(y));
  return undefined ? T(__builtin_nanf("")) : power;
}

template <class T>
inline T rootn(T x, i32 n) {
  const bool odd = n % 2 != 0;
  if (n == 0 || (x < 0 && !odd)) return T(__builtin_nanf(""));
  // The logarithm of the root magnifies the error of 1 / n, so that needs more bits than T has.
  const T root = sizeof(T) == 4 ? T(pow(f64(fabs(x)), 1.0 / n)) : T(__builtin_powl(fabs(x), 1.0L / n));
  return odd ? copysign(root, x) : root;
}

}  // namespace kernport
