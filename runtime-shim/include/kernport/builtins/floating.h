// The floating-point functions that are exact or correctly rounded. Most are a few instructions, and vectorise.
#pragma once

#include "kernport/builtins/numeric.h"

namespace kernport {

KERNPORT_INLINE f32 fabs(f32 x) { return __builtin_fabsf(x); }
KERNPORT_INLINE f64 fabs(f64 x) { return __builtin_fabs(x); }
KERNPORT_INLINE f32 copysign(f32 x, f32 y) { return __builtin_copysignf(x, y); }
KERNPORT_INLINE f64 copysign(f64 x, f64 y) { return __builtin_copysign(x, y); }
KERNPORT_INLINE f32 floor(f32 x) { return __builtin_floorf(x); }
KERNPORT_INLINE f64 floor(f64 x) { return __builtin_floor(x); }
KERNPORT_INLINE f32 ceil(f32 x) { return __builtin_ceilf(x); }
KERNPORT_INLINE f64 ceil(f64 x) { return __builtin_ceil(x); }
KERNPORT_INLINE f32 trunc(f32 x) { return __builtin_truncf(x); }
KERNPORT_INLINE f64 trunc(f64 x) { return __builtin_trunc(x); }
KERNPORT_INLINE f32 rint(f32 x) { return __builtin_rintf(x); }
KERNPORT_INLINE f64 rint(f64 x) { return __builtin_rint(x); }
KERNPORT_INLINE f32 sqrt(f32 x) { return __builtin_sqrtf(x); }
KERNPORT_INLINE f64 sqrt(f64 x) { return __builtin_sqrt(x); }
KERNPORT_INLINE f32 fmod(f32 x, f32 y) { return __builtin_fmodf(x, y); }
KERNPORT_INLINE f64 fmod(f64 x, f64 y) { return __builtin_fmod(x, y); }
KERNPORT_INLINE f32 remainder(f32 x, f32 y) { return __builtin_remainderf(x, y); }
KERNPORT_INLINE f64 remainder(f64 x, f64 y) { return __builtin_remainder(x, y); }
KERNPORT_INLINE f32 fma(f32 x, f32 y, f32 z) { return __builtin_fmaf(x, y, z); }
KERNPORT_INLINE f64 fma(f64 x, f64 y, f64 z) { return __builtin_fma(x, y, z); }
// Rounding twice is harmless here: a double is exact wherever the result is near the middle of two halves.
KERNPORT_INLINE f16 fma(f16 x, f16 y, f16 z) { return f16(f64(x) * f64(y) + f64(z)); }

KERNPORT_INLINE f16 mad(f16 x, f16 y, f16 z) { return f16(f32(x) * f32(y) + f32(z)); }
template <class T>
KERNPORT_INLINE T mad(T x, T y, T z) {
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA)
  return fma(x, y, z);
#else
  return x * y + z;
#endif
}

template <class T>
KERNPORT_INLINE bool isnan(T x) {
  return __builtin_isnan(x);
}

template <class T>
KERNPORT_INLINE bool isinf(T x) {
  return fabs(x) == detail::highest<T>();
}

template <class T>
KERNPORT_INLINE bool isfinite(T x) {
  return fabs(x) < detail::highest<T>();
}

template <class T>
KERNPORT_INLINE bool isnormal(T x) {
  constexpr unsigned kOnes = 2 * detail::kExponentBias<T> + 1;
  return ((detail::bits_of(x) >> detail::kFractionBits<T>)&kOnes) - 1 < kOnes - 1;
}

template <class T>
KERNPORT_INLINE bool signbit(T x) {
  return bit_cast<detail::Signed<T>>(x) < 0;
}

template <class T>
KERNPORT_INLINE bool isunordered(T x, T y) {
  return __builtin_isunordered(x, y);
}

template <class T>
KERNPORT_INLINE bool isordered(T x, T y) {
  return !isunordered(x, y);
}

template <class T>
KERNPORT_INLINE bool islessgreater(T x, T y) {
  return __builtin_islessgreater(x, y);
}

template <class T>
KERNPORT_INLINE T fmin(T x, T y) {
  const T least = y < x ? y : x;
  return isnan(x) ? y : least;
}

template <class T>
KERNPORT_INLINE T fmax(T x, T y) {
  const T greatest = x < y ? y : x;
  return isnan(x) ? y : greatest;
}

template <class T>
KERNPORT_INLINE T minmag(T x, T y) {
  return fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y);
}

template <class T>
KERNPORT_INLINE T maxmag(T x, T y) {
  return fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y);
}

template <class T>
KERNPORT_INLINE T fdim(T x, T y) {
  return x <= y ? T(0) : x - y;
}

template <class T>
KERNPORT_INLINE T round(T x) {
  const T under_half = detail::from_bits<T>(detail::bits_of(T(0.5)) - 1);
  return trunc(x + copysign(under_half, x));
}

template <class T>
KERNPORT_INLINE T nextafter(T x, T y) {
  const auto bits = detail::bits_of(x);
  const T least = detail::from_bits<T>((detail::bits_of(y) & detail::kSignBit<T>) | 1);
  const T next = detail::from_bits<T>((x < y) == signbit(x) ? bits - 1 : bits + 1);
  return isunordered(x, y) ? T(x + y) : x == y ? y : x == 0 ? least : next;
}

/// The result of modf. What it stores is trunc(x).
template <class T>
KERNPORT_INLINE T modf(T x) {
  return copysign(isinf(x) ? T(0) : x - trunc(x), x);
}

/// The result of fract, where `limit` is the greatest number under 1. What it stores is floor(x).
template <class T>
KERNPORT_INLINE T fract(T x, T limit) {
  const T fraction = x - floor(x);
  return isinf(x) || x == 0 ? copysign(T(0), x) : limit < fraction ? limit : fraction;
}

namespace detail {

template <class T>
KERNPORT_INLINE bool has_exponent(T x) {
  return isfinite(x) && x != 0;
}

/// The power of two by which a subnormal `x` becomes normal, or 0.
template <class T>
KERNPORT_INLINE int subnormal_shift(T x) {
  return isnormal(x) ? 0 : kFractionBits<T>;
}

}  // namespace detail

template <class T>
KERNPORT_INLINE i32 ilogb(T x) {
  const int shift = detail::subnormal_shift(x);
  const auto field = detail::bits_of(fabs(x) * detail::power_of_two<T>(shift)) >> detail::kFractionBits<T>;
  const int exponent = int(field) - detail::kExponentBias<T> - shift;
  return x == 0 ? detail::lowest<int>() : isfinite(x) ? exponent : detail::highest<int>();
}

template <class T>
KERNPORT_INLINE T logb(T x) {
  return x == 0 ? detail::lowest<T>() : isfinite(x) ? T(ilogb(x)) : fabs(x);
}

template <class T>
KERNPORT_INLINE T frexp(T x) {
  const auto normal = detail::bits_of(x * detail::power_of_two<T>(detail::subnormal_shift(x)));
  const auto fraction = normal & ~detail::bits_of(detail::highest<T>());
  return detail::has_exponent(x) ? detail::from_bits<T>(fraction | detail::bits_of(T(0.5))) : x;
}

template <class T>
KERNPORT_INLINE i32 frexp_exponent(T x) {
  return detail::has_exponent(x) ? ilogb(x) + 1 : 0;
}

KERNPORT_INLINE f32 ldexp(f32 x, i32 n) {
  return f32(f64(x) * detail::power_of_two<double>(n < -300 ? -300 : (n > 300 ? 300 : n)));
}
KERNPORT_INLINE f64 ldexp(f64 x, i32 n) { return __builtin_ldexp(x, n); }

/// What remquo stores: the sign and seven low bits of the quotient. The C library gives only three.
template <class T>
inline i32 remquo_quotient(T x, T y) {
  const T divisor = fabs(y);
  const T rest = fmod(fabs(x), 128 * divisor);
  const T quotient = rint(rest / divisor - remainder(rest, divisor) / divisor);
  const int low = isfinite(quotient) ? int(quotient) & 127 : 0;
  return signbit(x) == signbit(y) ? low : -low;
}

}  // namespace kernport
