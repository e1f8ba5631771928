// OpenCL C's integer functions, for every integer type.
#pragma once

#include "kernport/builtins/common.h"

namespace kernport {
namespace detail {

/// Holds the product of two T.
template <class T>
constexpr auto widen(T x) {
  if constexpr (kIsSigned<T>) {
    return typename IntegerOf<2 * sizeof(T)>::Signed(x);
  } else {
    return typename IntegerOf<2 * sizeof(T)>::Unsigned(x);
  }
}

}  // namespace detail

template <class T>
KERNPORT_INLINE detail::Unsigned<T> abs_diff(T x, T y) {
  return detail::bits_of(max(x, y)) - detail::bits_of(min(x, y));
}

template <class T>
KERNPORT_INLINE detail::Unsigned<T> abs(T x) {
  return max(x, T(0)) == x ? detail::bits_of(x) : detail::Unsigned<T>(-detail::bits_of(x));
}

template <class T>
KERNPORT_INLINE T add_sat(T x, T y) {
  const T sum = T(detail::bits_of(x) + detail::bits_of(y));
  if constexpr (detail::kIsSigned<T>) {
    return ((sum ^ x) & (sum ^ y)) >= 0 ? sum : (x < 0 ? detail::lowest<T>() : detail::highest<T>());
  } else {
    return sum < x ? detail::highest<T>() : sum;
  }
}

template <class T>
KERNPORT_INLINE T sub_sat(T x, T y) {
  const T difference = T(detail::bits_of(x) - detail::bits_of(y));
  if constexpr (detail::kIsSigned<T>) {
    return ((x ^ y) & (difference ^ x)) >= 0 ? difference : (x < 0 ? detail::lowest<T>() : detail::highest<T>());
  } else {
    return x < y ? T(0) : difference;
  }
}

template <class T>
KERNPORT_INLINE T hadd(T x, T y) {
  return (x & y) + ((x ^ y) >> 1);
}

template <class T>
KERNPORT_INLINE T rhadd(T x, T y) {
  return (x | y) - ((x ^ y) >> 1);
}

template <class T>
KERNPORT_INLINE T mul_hi(T x, T y) {
  return T((detail::widen(x) * detail::widen(y)) >> detail::kBits<T>);
}

template <class T>
KERNPORT_INLINE T mad_sat(T x, T y, T z) {
  using detail::widen;
  const decltype(widen(x)) exact = widen(x) * widen(y) + widen(z);
  return T(clamp(exact, widen(detail::lowest<T>()), widen(detail::highest<T>())));
}

template <class T>
KERNPORT_INLINE T rotate(T x, T count) {
  constexpr unsigned kMask = detail::kBits<T> - 1;
  const auto bits = detail::bits_of(x);
  const auto left = detail::bits_of(count);
  return T(bits << (left & kMask) | bits >> (-left & kMask));
}

template <class T>
KERNPORT_INLINE T popcount(T x) {
  const auto bits = detail::bits_of(x);
  return T(sizeof(T) == 8 ? __builtin_popcountl(bits) : __builtin_popcount(unsigned(bits)));
}

template <class T>
KERNPORT_INLINE T clz(T x) {
  const auto bits = detail::bits_of(x);
  if (bits == 0) return detail::kBits<T>;
  return T(sizeof(T) == 8 ? __builtin_clzl(bits) : __builtin_clz(unsigned(bits)) - (32 - detail::kBits<T>));
}

template <class T>
KERNPORT_INLINE T ctz(T x) {
  const auto bits = detail::bits_of(x);
  if (bits == 0) return detail::kBits<T>;
  return T(sizeof(T) == 8 ? __builtin_ctzl(bits) : __builtin_ctz(unsigned(bits)));
}

}  // namespace kernport
