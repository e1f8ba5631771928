// A 16-bit floating-point type, its pair and their functions. cuda_fp16.h and cuda_bf16.h each include this, after
// they name the types and the conversions from and to float.
//
// Float has more than twice the digits of both, so one operation in float, rounded again, is correctly rounded.

#define ONE_ __KERNPORT_ONE
#define TWO_ __KERNPORT_TWO
#define NAME_ __KERNPORT_NAME
#define BOTH_ __host__ __device__ inline

#ifndef __KERNPORT_ROUND_TO_ODD
#define __KERNPORT_ROUND_TO_ODD
/// `x` as a float that rounds to fewer digits as `x` itself does.
BOTH_ float __kernport_round_to_odd(double x) {
  const float nearest = static_cast<float>(x);
  const unsigned bits = __builtin_bit_cast(unsigned, nearest);
  if (nearest == x || x != x || (bits & 1) != 0) return nearest;
  return __builtin_bit_cast(float, __builtin_fabs(nearest) < __builtin_fabs(x) ? bits + 1 : bits - 1);
}
#endif

struct __KERNPORT_ONE_RAW {
  unsigned short x;
};
struct __align__(4) __KERNPORT_TWO_RAW {
  unsigned short x, y;
};

struct ONE_ {
  ONE_() = default;
  __host__ __device__ constexpr ONE_(__KERNPORT_ONE_RAW raw) : __bits(raw.x) {}
  BOTH_ ONE_(float x) : __bits(__KERNPORT_NARROW(x)) {}
  BOTH_ ONE_(double x) : __bits(__KERNPORT_NARROW(__kernport_round_to_odd(x))) {}
  BOTH_ ONE_(int x) : ONE_(static_cast<double>(x)) {}
  BOTH_ ONE_(unsigned x) : ONE_(static_cast<double>(x)) {}
  BOTH_ ONE_(long x) : ONE_(static_cast<double>(x)) {}
  BOTH_ ONE_(unsigned long x) : ONE_(static_cast<double>(x)) {}
  BOTH_ ONE_(long long x) : ONE_(static_cast<double>(x)) {}
  BOTH_ ONE_(unsigned long long x) : ONE_(static_cast<double>(x)) {}
  BOTH_ operator float() const { return __KERNPORT_WIDEN(__bits); }
  BOTH_ operator float() const volatile { return __KERNPORT_WIDEN(__bits); }
  BOTH_ operator __KERNPORT_ONE_RAW() const { return {__bits}; }

  unsigned short __bits;
};

struct __align__(4) TWO_ {
  TWO_() = default;
  __host__ __device__ constexpr TWO_(ONE_ x, ONE_ y) : x(x), y(y) {}
  BOTH_ TWO_(__KERNPORT_TWO_RAW raw) : x(__KERNPORT_ONE_RAW{raw.x}), y(__KERNPORT_ONE_RAW{raw.y}) {}
  BOTH_ operator __KERNPORT_TWO_RAW() const { return {x.__bits, y.__bits}; }

  ONE_ x, y;
};

// Conversions.
BOTH_ ONE_ NAME_(__ushort_as_, )(unsigned short bits) { return __KERNPORT_ONE_RAW{bits}; }
BOTH_ ONE_ NAME_(__short_as_, )(short bits) { return NAME_(__ushort_as_, )(bits); }
BOTH_ unsigned short NAME_(__, _as_ushort)(ONE_ x) { return x.__bits; }
BOTH_ short NAME_(__, _as_short)(ONE_ x) { return static_cast<short>(x.__bits); }
BOTH_ float NAME_(__, 2float)(ONE_ x) { return __KERNPORT_WIDEN(x.__bits); }
BOTH_ ONE_ NAME_(__float2, )(float x) { return NAME_(__ushort_as_, )(__KERNPORT_NARROW(x)); }
BOTH_ ONE_ NAME_(__double2, )(double x) { return x; }
#define WIDE_(x) NAME_(__, 2float)(x)
#define ROUNDED_(x) NAME_(__float2, )(x)

BOTH_ ONE_ NAME_(__float2, _rn)(float x) { return ROUNDED_(x); }
BOTH_ ONE_ NAME_(__float2, _rz)(float x) {
  const ONE_ nearest = ROUNDED_(x);
  return NAME_(__ushort_as_, )(nearest.__bits - (__builtin_fabsf(WIDE_(nearest)) > __builtin_fabsf(x)));
}
BOTH_ ONE_ NAME_(__float2, _ru)(float x) {
  const ONE_ inner = NAME_(__float2, _rz)(x);
  return NAME_(__ushort_as_, )(inner.__bits + (WIDE_(inner) < x));
}
BOTH_ ONE_ NAME_(__float2, _rd)(float x) {
  const ONE_ inner = NAME_(__float2, _rz)(x);
  return NAME_(__ushort_as_, )(inner.__bits + (WIDE_(inner) > x));
}

#define WITH_INTEGER_(name, T)                                                                  \
  BOTH_ ONE_ NAME_(__##name##2, _rn)(T x) { return static_cast<double>(x); }                    \
  BOTH_ T NAME_(__, 2##name##_rn)(ONE_ x) { return static_cast<T>(__builtin_rintf(WIDE_(x))); } \
  BOTH_ T NAME_(__, 2##name##_rz)(ONE_ x) { return static_cast<T>(WIDE_(x)); }                  \
  BOTH_ T NAME_(__, 2##name##_ru)(ONE_ x) { return static_cast<T>(__builtin_ceilf(WIDE_(x))); } \
  BOTH_ T NAME_(__, 2##name##_rd)(ONE_ x) { return static_cast<T>(__builtin_floorf(WIDE_(x))); }
WITH_INTEGER_(int, int)
WITH_INTEGER_(uint, unsigned)
WITH_INTEGER_(ll, long long)
WITH_INTEGER_(ull, unsigned long long)
#undef WITH_INTEGER_
BOTH_ ONE_ NAME_(__short2, _rn)(short x) { return ROUNDED_(x); }
BOTH_ ONE_ NAME_(__ushort2, _rn)(unsigned short x) { return ROUNDED_(x); }

BOTH_ TWO_ NAME_(make_, 2)(ONE_ x, ONE_ y) { return {x, y}; }
BOTH_ TWO_ NAME_(__halves2, 2)(ONE_ x, ONE_ y) { return {x, y}; }
BOTH_ TWO_ NAME_(__floats2, 2_rn)(float x, float y) { return {ROUNDED_(x), ROUNDED_(y)}; }
BOTH_ TWO_ NAME_(__float2, 2_rn)(float x) { return {ROUNDED_(x), ROUNDED_(x)}; }
BOTH_ TWO_ NAME_(__float22, 2_rn)(float2 pair) { return {ROUNDED_(pair.x), ROUNDED_(pair.y)}; }
BOTH_ float2 NAME_(__, 22float2)(TWO_ pair) { return {WIDE_(pair.x), WIDE_(pair.y)}; }
BOTH_ ONE_ NAME_(__low2, )(TWO_ pair) { return pair.x; }
BOTH_ ONE_ NAME_(__high2, )(TWO_ pair) { return pair.y; }
BOTH_ TWO_ NAME_(__low2, 2)(TWO_ pair) { return {pair.x, pair.x}; }
BOTH_ TWO_ NAME_(__high2, 2)(TWO_ pair) { return {pair.y, pair.y}; }
BOTH_ TWO_ NAME_(__lows2, 2)(TWO_ a, TWO_ b) { return {a.x, b.x}; }
BOTH_ TWO_ NAME_(__highs2, 2)(TWO_ a, TWO_ b) { return {a.y, b.y}; }
BOTH_ TWO_ __lowhigh2highlow(TWO_ pair) { return {pair.y, pair.x}; }
BOTH_ float __low2float(TWO_ pair) { return WIDE_(pair.x); }
BOTH_ float __high2float(TWO_ pair) { return WIDE_(pair.y); }

// Arithmetic.
#define PAIRWISE_(name, on_one) \
  BOTH_ TWO_ name(TWO_ a, TWO_ b) { return {on_one(a.x, b.x), on_one(a.y, b.y)}; }
#define ASSIGNING_(T, sign) \
  BOTH_ T& operator sign## = (T & a, const T& b) { return a = a sign b; }
// clang-format off
#define ARITHMETIC_(name, pair_name, sign)                                                         \
  BOTH_ ONE_ name(ONE_ a, ONE_ b) { return ROUNDED_(WIDE_(a) sign WIDE_(b)); }                     \
  BOTH_ ONE_ name##_rn(ONE_ a, ONE_ b) { return name(a, b); }                                      \
  BOTH_ ONE_ name##_sat(ONE_ a, ONE_ b) {                                                          \
    return ROUNDED_(__builtin_fminf(__builtin_fmaxf(WIDE_(name(a, b)), 0), 1));                    \
  }                                                                                                \
  BOTH_ ONE_ operator sign(ONE_ a, ONE_ b) { return name(a, b); }                                  \
  PAIRWISE_(pair_name, name) PAIRWISE_(pair_name##_rn, name) PAIRWISE_(pair_name##_sat, name##_sat) \
  PAIRWISE_(operator sign, name) ASSIGNING_(ONE_, sign) ASSIGNING_(TWO_, sign)
// clang-format on
ARITHMETIC_(__hadd, __hadd2, +)
ARITHMETIC_(__hsub, __hsub2, -)
ARITHMETIC_(__hmul, __hmul2, *)
ARITHMETIC_(__hdiv, __h2div, /)

BOTH_ ONE_ __hmax(ONE_ a, ONE_ b) { return ROUNDED_(__builtin_fmaxf(WIDE_(a), WIDE_(b))); }
BOTH_ ONE_ __hmin(ONE_ a, ONE_ b) { return ROUNDED_(__builtin_fminf(WIDE_(a), WIDE_(b))); }
PAIRWISE_(__hmax2, __hmax)
PAIRWISE_(__hmin2, __hmin)

/// The product is exact in float. The sum is rounded to odd, so that only the last rounding counts.
BOTH_ ONE_ __hfma(ONE_ a, ONE_ b, ONE_ c) {
  const float product = WIDE_(a) * WIDE_(b), addend = WIDE_(c), sum = product + addend;
  const float error =
      __builtin_fabsf(product) < __builtin_fabsf(addend) ? product - (sum - addend) : addend - (sum - product);
  const unsigned bits = __builtin_bit_cast(unsigned, sum);
  const bool is_inexact = (error < 0 || error > 0) && (bits & 1) == 0;
  return ROUNDED_(__builtin_bit_cast(float, !is_inexact ? bits : (error > 0) == (sum > 0) ? bits + 1 : bits - 1));
}
BOTH_ TWO_ __hfma2(TWO_ a, TWO_ b, TWO_ c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }

#define UNARY_(name, pair_name, result)      \
  BOTH_ ONE_ name(ONE_ x) { return result; } \
  BOTH_ TWO_ pair_name(TWO_ pair) { return {name(pair.x), name(pair.y)}; }
#define FUNCTION_(name) UNARY_(h##name, h2##name, ROUNDED_(__builtin_##name##f(WIDE_(x))))
// clang-format off
UNARY_(__hneg, __hneg2, NAME_(__ushort_as_, )(x.__bits ^ 0x8000))
UNARY_(__habs, __habs2, NAME_(__ushort_as_, )(x.__bits & 0x7FFF))
UNARY_(hrcp, h2rcp, ROUNDED_(1 / WIDE_(x)))
UNARY_(hrsqrt, h2rsqrt, ROUNDED_(1 / __builtin_sqrtf(WIDE_(x))))
FUNCTION_(sqrt) FUNCTION_(sin) FUNCTION_(cos) FUNCTION_(tanh) FUNCTION_(exp) FUNCTION_(exp2) FUNCTION_(exp10)
FUNCTION_(log) FUNCTION_(log2) FUNCTION_(log10) FUNCTION_(ceil) FUNCTION_(floor) FUNCTION_(trunc) FUNCTION_(rint)
BOTH_ ONE_ operator+(ONE_ x) { return x; }
// clang-format on
BOTH_ ONE_ operator-(ONE_ x) { return __hneg(x); }
BOTH_ TWO_ operator-(TWO_ pair) { return __hneg2(pair); }
BOTH_ ONE_& operator++(ONE_& x) { return x += ROUNDED_(1); }
BOTH_ ONE_& operator--(ONE_& x) { return x -= ROUNDED_(1); }

// Comparisons. Those whose names end in u hold where a side is NaN.
#define COMPARISON_(name, holds)                                                                  \
  BOTH_ bool __h##name(ONE_ x, ONE_ y) {                                                          \
    const float a = WIDE_(x), b = WIDE_(y);                                                       \
    return holds;                                                                                 \
  }                                                                                               \
  BOTH_ bool __hb##name##2(TWO_ a, TWO_ b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
  BOTH_ TWO_ __h##name##2(TWO_ a, TWO_ b) { return {ROUNDED_(__h##name(a.x, b.x)), ROUNDED_(__h##name(a.y, b.y))}; }
#define ORDER_(name, sign, ordered, unordered)                                                          \
  COMPARISON_(name, ordered) COMPARISON_(name##u, unordered) BOTH_ bool operator sign(ONE_ a, ONE_ b) { \
    return WIDE_(a) sign WIDE_(b);                                                                      \
  }                                                                                                     \
  BOTH_ bool operator sign(TWO_ a, TWO_ b) { return a.x sign b.x && a.y sign b.y; }
// clang-format off
ORDER_(eq, ==, a == b, !(a < b || a > b))
ORDER_(ne, !=, a < b || a > b, a != b)
ORDER_(lt, <, a < b, !(a >= b))
ORDER_(le, <=, a <= b, !(a > b))
ORDER_(gt, >, a > b, !(a <= b))
ORDER_(ge, >=, a >= b, !(a < b))
BOTH_ bool __hisnan(ONE_ x) { return x != x; }
// clang-format on
BOTH_ int __hisinf(ONE_ x) { return (WIDE_(x) == __builtin_inff()) - (WIDE_(x) == -__builtin_inff()); }

#ifdef __CUDACC__
BOTH_ unsigned __kernport_word(TWO_ pair) { return pair.x.__bits | static_cast<unsigned>(pair.y.__bits) << 16; }
BOTH_ TWO_ NAME_(__kernport_, 2)(unsigned word) {
  return {NAME_(__ushort_as_, )(word), NAME_(__ushort_as_, )(word >> 16)};
}
__KERNPORT_SHUFFLES(ONE_, static_cast<unsigned>(value.__bits), NAME_(__ushort_as_, ))
__KERNPORT_SHUFFLES(TWO_, __kernport_word(value), NAME_(__kernport_, 2))

#define ATOMIC_ADD_(T, Bits, to_bits, from_bits)                                                \
  __device__ inline T atomicAdd(T* address, T value) {                                          \
    Bits old, seen = to_bits(*address);                                                         \
    do {                                                                                        \
      old = seen;                                                                               \
      seen = atomicCAS(reinterpret_cast<Bits*>(address), old, to_bits(from_bits(old) + value)); \
    } while (seen != old);                                                                      \
    return from_bits(old);                                                                      \
  }
ATOMIC_ADD_(ONE_, unsigned short, NAME_(__, _as_ushort), NAME_(__ushort_as_, ))
ATOMIC_ADD_(TWO_, unsigned, __kernport_word, NAME_(__kernport_, 2))
#undef ATOMIC_ADD_
#endif

#undef ONE_
#undef TWO_
#undef NAME_
#undef BOTH_
#undef WIDE_
#undef ROUNDED_
#undef PAIRWISE_
#undef ASSIGNING_
#undef ARITHMETIC_
#undef UNARY_
#undef FUNCTION_
#undef COMPARISON_
#undef ORDER_
#undef __KERNPORT_ONE
#undef __KERNPORT_TWO
#undef __KERNPORT_NAME
#undef __KERNPORT_ONE_RAW
#undef __KERNPORT_TWO_RAW
#undef __KERNPORT_WIDEN
#undef __KERNPORT_NARROW
