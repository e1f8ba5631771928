// Facts about number types, without the standard library.
#pragma once

#include "kernport/types.h"

// A call that is left in a lane loop stops it from vectorising.
#define KERNPORT_INLINE __attribute__((always_inline)) inline

namespace kernport::detail {

template <int Bytes>
struct IntegerOf;
template <>
struct IntegerOf<1> {
  using Signed = signed char;
  using Unsigned = unsigned char;
};
template <>
struct IntegerOf<2> {
  using Signed = short;
  using Unsigned = unsigned short;
};
template <>
struct IntegerOf<4> {
  using Signed = int;
  using Unsigned = unsigned;
};
template <>
struct IntegerOf<8> {
  using Signed = long;
  using Unsigned = unsigned long;
};
template <>
struct IntegerOf<16> {
  using Signed = __int128_t;
  using Unsigned = __uint128_t;
};

/// The integers that are as large as T.
template <class T>
using Unsigned = typename IntegerOf<sizeof(T)>::Unsigned;
template <class T>
using Signed = typename IntegerOf<sizeof(T)>::Signed;

template <class T>
inline constexpr int kBits = sizeof(T) * 8;
template <class T>
inline constexpr bool kIsFloat = T(0.5) != T(0);
template <class T>
inline constexpr bool kIsSigned = T(-1) < T(0);
template <class T>
inline constexpr Unsigned<T> kSignBit = Unsigned<T>(Unsigned<T>(1) << (kBits<T> - 1));

/// The ends of a type's range. Those of a floating-point type are infinite.
template <class T>
constexpr T highest() {
  if constexpr (kIsFloat<T>) {
    return T(__builtin_inff());
  } else {
    return kIsSigned<T> ? T(kSignBit<T> - 1) : T(-1);
  }
}
template <class T>
constexpr T lowest() {
  return kIsFloat<T> ? T(-highest<T>()) : kIsSigned<T> ? T(kSignBit<T>) : T(0);
}

// The IEEE 754 formats of 16, 32 and 64 bits.
template <class T>
inline constexpr int kFractionBits = sizeof(T) == 2 ? 10 : (sizeof(T) == 4 ? 23 : 52);
template <class T>
inline constexpr int kExponentBias = (1 << (kBits<T> - kFractionBits<T> - 2)) - 1;

template <class T>
KERNPORT_INLINE Unsigned<T> bits_of(T x) {
  return bit_cast<Unsigned<T>>(x);
}
template <class T, class Bits>
KERNPORT_INLINE T from_bits(Bits bits) {
  return bit_cast<T>(Unsigned<T>(bits));
}
/// The exponent must be that of a normal number.
template <class T>
KERNPORT_INLINE T power_of_two(int exponent) {
  return from_bits<T>(Unsigned<T>(exponent + kExponentBias<T>) << kFractionBits<T>);
}

}  // namespace kernport::detail
