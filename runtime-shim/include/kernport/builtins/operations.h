// The operations that atomics, reductions and scans combine values with. Integers wrap.
#pragma once

#include "kernport/builtins/common.h"

namespace kernport::detail {

/// `x` in a type whose arithmetic is defined for all values.
template <class T>
KERNPORT_INLINE auto wrapping(T x) {
  if constexpr (kIsFloat<T>) {
    return x;
  } else {
    return bits_of(x) + 0U;
  }
}

struct Add {
  template <class T>
  static constexpr T kIdentity = T(0);
  template <class T>
  KERNPORT_INLINE static T apply(T x, T y) {
    return T(wrapping(x) + wrapping(y));
  }
};

struct Subtract {
  template <class T>
  KERNPORT_INLINE static T apply(T x, T y) {
    return T(wrapping(x) - wrapping(y));
  }
};

struct Multiply {
  template <class T>
  static constexpr T kIdentity = T(1);
  template <class T>
  KERNPORT_INLINE static T apply(T x, T y) {
    return T(wrapping(x) * wrapping(y));
  }
};

struct Min {
  template <class T>
  static constexpr T kIdentity = highest<T>();
  template <class T>
  KERNPORT_INLINE static T apply(T x, T y) {
    return kIsFloat<T> && isnan(float(x)) ? y : min(x, y);
  }
};

struct Max {
  template <class T>
  static constexpr T kIdentity = lowest<T>();
  template <class T>
  KERNPORT_INLINE static T apply(T x, T y) {
    return kIsFloat<T> && isnan(float(x)) ? y : max(x, y);
  }
};

struct And {
  template <class T>
  static constexpr T kIdentity = T(-1);
  template <class T>
  KERNPORT_INLINE static T apply(T x, T y) {
    return x & y;
  }
};

struct Or {
  template <class T>
  static constexpr T kIdentity = T(0);
  template <class T>
  KERNPORT_INLINE static T apply(T x, T y) {
    return x | y;
  }
};

struct Xor {
  template <class T>
  static constexpr T kIdentity = T(0);
  template <class T>
  KERNPORT_INLINE static T apply(T x, T y) {
    return x ^ y;
  }
};

}  // namespace kernport::detail
