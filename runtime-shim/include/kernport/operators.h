// The operations of OpenCL C that C++ leaves undefined for some operands.
#pragma once

#include "kernport/builtins/operations.h"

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

namespace detail {

/// Two estimates from below leave a quotient that is at most one too small. `y` is not zero.
KERNPORT_INLINE unsigned long divide_by_reciprocal(unsigned long x, unsigned long y) {
  const double reciprocal = (1 - 0x1p-50) / double(y);
  const auto coarse = static_cast<unsigned long>(double(x) * reciprocal);
  const unsigned long quotient = coarse + static_cast<unsigned long>(double(x - coarse * y) * reciprocal);
  return quotient + (x - quotient * y >= y ? 1 : 0);
}

}  // namespace detail

/// divide() for a lane loop. Vector units divide only floating-point numbers.
template <class T>
KERNPORT_INLINE T divide_in_lanes(T x, T y) {
  using detail::bits_of;
  if constexpr (sizeof(T) < 8) {
    // The quotient of 32-bit integers never rounds across an integer.
    const bool is_minus_one = detail::kIsSigned<T> && y == T(-1);
    const T quotient = T(double(x) / double(y == 0 || is_minus_one ? T(1) : y));
    return is_minus_one ? T(0 - bits_of(x)) : quotient;
  } else {
#ifdef __AVX512DQ__
    const auto is_negative = [](T value) { return detail::kIsSigned<T> && long(value) < 0; };
    const auto magnitude = [&](T value) { return is_negative(value) ? 0 - bits_of(value) : bits_of(value); };
    const unsigned long quotient = detail::divide_by_reciprocal(magnitude(x), y == 0 ? 1 : magnitude(y));
    return T(is_negative(x) != is_negative(y) ? 0 - quotient : quotient);
#else
    return divide(x, y);
#endif
  }
}

template <class T>
KERNPORT_INLINE T modulo_in_lanes(T x, T y) {
  using detail::wrapping;
  return y == 0 ? T(0) : T(wrapping(x) - wrapping(divide_in_lanes(x, y)) * wrapping(y));
}

template <class T>
KERNPORT_INLINE void clear(T* object) {
  __builtin_memset(object, 0, sizeof(T));
}

}  // namespace kernport
