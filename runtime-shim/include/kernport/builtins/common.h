// OpenCL C's common functions, and the parts of its geometric ones. min, max and clamp also take integers.
#pragma once

#include "kernport/builtins/floating.h"

namespace kernport {

template <class T>
KERNPORT_INLINE T min(T x, T y) {
  return y < x ? y : x;
}

template <class T>
KERNPORT_INLINE T max(T x, T y) {
  return x < y ? y : x;
}

/// NaN gives `low`.
template <class T>
KERNPORT_INLINE T clamp(T x, T low, T high) {
  return min(high, max(low, x));
}

template <class T>
KERNPORT_INLINE T degrees(T x) {
  return x * T(57.295779513082320877);
}

template <class T>
KERNPORT_INLINE T radians(T x) {
  return x * T(0.017453292519943295769);
}

template <class T>
KERNPORT_INLINE T mix(T x, T y, T a) {
  return mad(y - x, a, x);
}

template <class T>
KERNPORT_INLINE T step(T edge, T x) {
  return x < edge ? T(0) : T(1);
}

template <class T>
KERNPORT_INLINE T smoothstep(T edge0, T edge1, T x) {
  const T t = clamp((x - edge0) / (edge1 - edge0), T(0), T(1));
  return t * t * mad(T(-2), t, T(3));
}

template <class T>
KERNPORT_INLINE T sign(T x) {
  return isnan(x) ? T(0) : copysign(x == 0 ? T(0) : T(1), x);
}

/// A power of two near `largest`, the greatest magnitude in a vector. In this unit, squares cannot overflow.
template <class T>
KERNPORT_INLINE T length_unit(T largest) {
  const T binade = detail::from_bits<T>(detail::bits_of(largest) & detail::bits_of(detail::highest<T>()));
  constexpr int kLimit = detail::kExponentBias<T> - 1;
  return clamp(binade, detail::power_of_two<T>(-kLimit), detail::power_of_two<T>(kLimit));
}

template <class T>
KERNPORT_INLINE T inverse_length_unit(T largest) {
  return detail::from_bits<T>(2 * detail::bits_of(T(1)) - detail::bits_of(length_unit(largest)));
}

/// A component of a vector that points the same way as the one that `x` is in, and whose length is in range.
template <class T>
KERNPORT_INLINE T direction_part(T x, T largest) {
  return isinf(x) ? copysign(T(1), x) : x * (isinf(largest) ? T(0) : inverse_length_unit(largest));
}

}  // namespace kernport
