// The C library in device code. A call of one of its functions, or of the __builtin_ form, goes to the function of
// that name in __kernport_libc.
#pragma once

#include "opencl.h"

namespace __kernport_libc {

#define __KERNPORT_BOTH(X, name, target) X(double, name, target) X(float, name##f, target)
#define __KERNPORT_ONE(T, name, target) \
  __device__ inline T name(T x) { return __opencl<T>(#target, x); }
#define __KERNPORT_TWO(T, name, target) \
  __device__ inline T name(T x, T y) { return __opencl<T>(#target, x, y); }
#define __KERNPORT_UNARY(name) __KERNPORT_BOTH(__KERNPORT_ONE, name, name)
#define __KERNPORT_BINARY(name) __KERNPORT_BOTH(__KERNPORT_TWO, name, name)

// These have a faster form, which glibc declares with two underscores, and which --use_fast_math picks.
#ifdef __KERNPORT_FAST_MATH__
#define __KERNPORT_SINGLE(name) __KERNPORT_ONE(float, name##f, native_##name)
#else
#define __KERNPORT_SINGLE(name) __KERNPORT_ONE(float, name##f, name)
#endif
#define __KERNPORT_FAST(name) \
  __KERNPORT_ONE(double, name, name) __KERNPORT_SINGLE(name) __KERNPORT_ONE(float, __##name##f, native_##name)

// clang-format off
__KERNPORT_UNARY(acos) __KERNPORT_UNARY(acosh) __KERNPORT_UNARY(asin) __KERNPORT_UNARY(asinh) __KERNPORT_UNARY(atan)
__KERNPORT_UNARY(atanh) __KERNPORT_UNARY(cbrt) __KERNPORT_UNARY(ceil) __KERNPORT_UNARY(cosh) __KERNPORT_UNARY(erf)
__KERNPORT_UNARY(erfc) __KERNPORT_UNARY(exp2) __KERNPORT_UNARY(expm1) __KERNPORT_UNARY(fabs) __KERNPORT_UNARY(floor)
__KERNPORT_UNARY(lgamma) __KERNPORT_UNARY(log1p) __KERNPORT_UNARY(logb) __KERNPORT_UNARY(rint) __KERNPORT_UNARY(round)
__KERNPORT_UNARY(sinh) __KERNPORT_UNARY(sqrt) __KERNPORT_UNARY(tanh) __KERNPORT_UNARY(tgamma) __KERNPORT_UNARY(trunc)
__KERNPORT_BINARY(atan2) __KERNPORT_BINARY(copysign) __KERNPORT_BINARY(fdim) __KERNPORT_BINARY(fmax)
__KERNPORT_BINARY(fmin) __KERNPORT_BINARY(fmod) __KERNPORT_BINARY(hypot) __KERNPORT_BINARY(nextafter)
__KERNPORT_BINARY(pow) __KERNPORT_BINARY(remainder)
__KERNPORT_FAST(cos) __KERNPORT_FAST(exp) __KERNPORT_FAST(exp10) __KERNPORT_FAST(log) __KERNPORT_FAST(log10)
__KERNPORT_FAST(log2) __KERNPORT_FAST(sin) __KERNPORT_FAST(tan)
__KERNPORT_BOTH(__KERNPORT_ONE, nearbyint, rint)
__KERNPORT_ONE(float, __tanhf, tanh)
__KERNPORT_TWO(float, __powf, native_powr)
// clang-format on

#define __KERNPORT_OTHERS(T, f)                                                                                 \
  __device__ inline T fma##f(T x, T y, T z) { return __opencl<T>("fma", x, y, z); }                             \
  __device__ inline T ldexp##f(T x, int n) { return __opencl<T>("ldexp", x, n); }                               \
  __device__ inline T scalbn##f(T x, int n) { return ldexp##f(x, n); }                                          \
  __device__ inline int ilogb##f(T x) { return __opencl<int>("ilogb", x); }                                     \
  __device__ inline long lrint##f(T x) { return rint##f(x); }                                                   \
  __device__ inline long lround##f(T x) { return round##f(x); }                                                 \
  __device__ inline long long llrint##f(T x) { return rint##f(x); }                                             \
  __device__ inline long long llround##f(T x) { return round##f(x); }                                           \
  __device__ inline T nan##f(const char*) { return __builtin_nan##f(""); }                                      \
  __device__ inline T frexp##f(T x, int* exponent) { return __opencl_call<T>("frexp", x, exponent); }           \
  __device__ inline T modf##f(T x, T* whole) { return __opencl_call<T>("modf", x, whole); }                     \
  __device__ inline T remquo##f(T x, T y, int* quotient) { return __opencl_call<T>("remquo", x, y, quotient); } \
  __device__ inline void sincos##f(T x, T* sine, T* cosine) {                                                   \
    *sine = sin##f(x);                                                                                          \
    *cosine = cos##f(x);                                                                                        \
  }                                                                                                             \
  __device__ inline int isnan(T x) { return __opencl<int>("isnan", x); }                                        \
  __device__ inline int isinf(T x) { return __opencl<int>("isinf", x); }                                        \
  __device__ inline int isfinite(T x) { return __opencl<int>("isfinite", x); }                                  \
  __device__ inline int isnormal(T x) { return __opencl<int>("isnormal", x); }                                  \
  __device__ inline int signbit(T x) { return __opencl<int>("signbit", x); }
                                                        __KERNPORT_OTHERS(double, ) __KERNPORT_OTHERS(float, f)

                                                            __device__ inline int isnanf(float x) {
  return isnan(x);
}
__device__ inline int isinff(float x) { return isinf(x); }
__device__ inline int finite(double x) { return isfinite(x); }

__device__ inline void __sincosf(float x, float* sine, float* cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}

#define __KERNPORT_INTEGERS(T, l)                                                                 \
  __device__ inline T l##abs(T x) { return __opencl<unsigned T>("abs", x); }                      \
  __device__ inline int popcount##l(unsigned T x) { return __opencl<unsigned T>("popcount", x); } \
  __device__ inline int clz##l(unsigned T x) { return __opencl<unsigned T>("clz", x); }           \
  __device__ inline int ctz##l(unsigned T x) { return popcount##l(~x & (x - 1)); }                \
  __device__ inline int ffs##l(T x) { return int(8 * sizeof(T)) - clz##l(x & -static_cast<unsigned T>(x)); }
__KERNPORT_INTEGERS(int, )
__KERNPORT_INTEGERS(long, l)
__KERNPORT_INTEGERS(long long, ll)

__device__ inline void* memcpy(void* to, const void* from, __SIZE_TYPE__ size) {
  for (__SIZE_TYPE__ i = 0; i < size; ++i) static_cast<char*>(to)[i] = static_cast<const char*>(from)[i];
  return to;
}

__device__ inline void* memset(void* to, int value, __SIZE_TYPE__ size) {
  for (__SIZE_TYPE__ i = 0; i < size; ++i) static_cast<char*>(to)[i] = static_cast<char>(value);
  return to;
}

__device__ inline void __assert_fail(const char* test, const char* file, unsigned line, const char* function) {
  __opencl_call("cuda_assert_failed", test, file, line, function);
}

__device__ inline void trap() { __opencl_call("cuda_trap"); }

#undef __KERNPORT_BOTH
#undef __KERNPORT_ONE
#undef __KERNPORT_TWO
#undef __KERNPORT_UNARY
#undef __KERNPORT_BINARY
#undef __KERNPORT_SINGLE
#undef __KERNPORT_FAST
#undef __KERNPORT_OTHERS
#undef __KERNPORT_INTEGERS

}  // namespace __kernport_libc
