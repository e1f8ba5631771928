// The operations of OpenCL C that C++ leaves undefined for some operands.
#pragma once

#include "kernport/builtins/numeric.h"

namespace kernport {

/// Division by zero gives some value, and does not trap.
template <class T>
KERNPORT_INLINE T divide(T x, T y) {
  if (detail::kIsSigned<T> && y == T(-1)) return T(0 - detail::bits_of(x));
  return T(x / (y == 0 ? T(1) : y));
}

template <class T>
KERNPORT_INLINE T modulo(T x, T y) {
  return T(x % (y == 0 || (detail::kIsSigned<T> && y == T(-1)) ? T(1) : y));
}

/// Rounds towards zero and saturates. NaN gives 0.
template <class To, class From>
KERNPORT_INLINE To to_integer(From x) {
  using Real = decltype(x + 0.0F);
  constexpr auto kLowest = Real(detail::lowest<To>());
  constexpr Real kBeyond = Real(detail::highest<To>() / 2 + 1) * 2;
  const Real value = x;
  const To within = To(value > kLowest && value < kBeyond ? value : Real(0));
  return value >= kBeyond ? detail::highest<To>() : value <= kLowest ? detail::lowest<To>() : within;
}

/// Vector units divide only floating-point numbers. The quotient of 32-bit integers never rounds across an integer.
template <class T>
KERNPORT_INLINE T divide_in_lanes(T x, T y) {
  const bool is_special = (y == 0) | (detail::kIsSigned<T> & (y == T(-1)));
  const T quotient = T(double(x) / double(is_special ? T(1) : y));
  return detail::kIsSigned<T> && y == T(-1) ? T(0 - detail::bits_of(x)) : quotient;
}

template <class T>
KERNPORT_INLINE T modulo_in_lanes(T x, T y) {
  return y == 0 ? T(0) : T(unsigned(x) - unsigned(divide_in_lanes(x, y)) * unsigned(y));
}

template <class T>
KERNPORT_INLINE void clear(T* object) {
  __builtin_memset(object, 0, sizeof(T));
}

}  // namespace kernport
