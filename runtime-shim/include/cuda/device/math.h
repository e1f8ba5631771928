// The functions that CUDA adds to C's maths library.
#pragma once

#include <math.h>
#include <stdlib.h>

#include "opencl.h"

#define __KERNPORT_EXTREMES(Result, A, B, device_min, device_max, host_min, host_max)                       \
  __host__ __device__ inline Result min(A a, B b) {                                                         \
    return __KERNPORT_BY_SIDE(__opencl<Result>(device_min, static_cast<Result>(a), static_cast<Result>(b)), \
                              host_min(static_cast<Result>(a), static_cast<Result>(b)));                    \
  }                                                                                                         \
  __host__ __device__ inline Result max(A a, B b) {                                                         \
    return __KERNPORT_BY_SIDE(__opencl<Result>(device_max, static_cast<Result>(a), static_cast<Result>(b)), \
                              host_max(static_cast<Result>(a), static_cast<Result>(b)));                    \
  }
#define __KERNPORT_LESSER(a, b) (b < a ? b : a)
#define __KERNPORT_GREATER(a, b) (a < b ? b : a)
#define __KERNPORT_INTEGER_PAIR(Result, A, B) \
  __KERNPORT_EXTREMES(Result, A, B, "min", "max", __KERNPORT_LESSER, __KERNPORT_GREATER)
#define __KERNPORT_INTEGER_PAIRS(T)                           \
  __KERNPORT_INTEGER_PAIR(T, T, T)                            \
  __KERNPORT_INTEGER_PAIR(unsigned T, unsigned T, unsigned T) \
  __KERNPORT_INTEGER_PAIR(unsigned T, T, unsigned T)          \
  __KERNPORT_INTEGER_PAIR(unsigned T, unsigned T, T)
#define __KERNPORT_REAL_PAIR(Result, A, B) __KERNPORT_EXTREMES(Result, A, B, "fmin", "fmax", fmin, fmax)
__KERNPORT_INTEGER_PAIRS(int)
__KERNPORT_INTEGER_PAIRS(long)
__KERNPORT_INTEGER_PAIRS(long long)
__KERNPORT_REAL_PAIR(float, float, float)
__KERNPORT_REAL_PAIR(double, double, double)
__KERNPORT_REAL_PAIR(double, float, double)
__KERNPORT_REAL_PAIR(double, double, float)
#undef __KERNPORT_EXTREMES
#undef __KERNPORT_LESSER
#undef __KERNPORT_GREATER
#undef __KERNPORT_INTEGER_PAIR
#undef __KERNPORT_INTEGER_PAIRS
#undef __KERNPORT_REAL_PAIR

__host__ __device__ inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
__host__ __device__ inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
__host__ __device__ inline long long llmin(long long a, long long b) { return min(a, b); }
__host__ __device__ inline long long llmax(long long a, long long b) { return max(a, b); }
__host__ __device__ inline unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
__host__ __device__ inline unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }

// Newer versions of glibc have these for the host. Device code then calls the ones in __kernport_libc.
#define __KERNPORT_DEFINE(T, name, target, host)                    \
  namespace __kernport_libc {                                       \
  __device__ inline T name(T x) { return __opencl<T>(#target, x); } \
  }
#define __KERNPORT_DEFINE_FOR_HOST(T, name, target, host) \
  __host__ __device__ inline T name(T x) { return __KERNPORT_BY_SIDE(__opencl<T>(#target, x), static_cast<T>(host)); }
#define __KERNPORT_PI_FUNCTIONS(X, T, f) \
  X(T, sinpi##f, sinpi, sin(M_PI* fmod(x, 2))) X(T, cospi##f, cospi, cos(M_PI* fmod(x, 2)))
#if __GLIBC_PREREQ(2, 41)
__KERNPORT_PI_FUNCTIONS(__KERNPORT_DEFINE, double, )
__KERNPORT_PI_FUNCTIONS(__KERNPORT_DEFINE, float, f)
#else
__KERNPORT_PI_FUNCTIONS(__KERNPORT_DEFINE_FOR_HOST, double, )
__KERNPORT_PI_FUNCTIONS(__KERNPORT_DEFINE_FOR_HOST, float, f)
#endif
#if __GLIBC_PREREQ(2, 42)
__KERNPORT_DEFINE(double, rsqrt, rsqrt, )
__KERNPORT_DEFINE(float, rsqrtf, rsqrt, )
#else
__KERNPORT_DEFINE_FOR_HOST(double, rsqrt, rsqrt, 1 / sqrt(x))
__KERNPORT_DEFINE_FOR_HOST(float, rsqrtf, rsqrt, 1 / sqrtf(x))
#endif
#undef __KERNPORT_DEFINE
#undef __KERNPORT_DEFINE_FOR_HOST
#undef __KERNPORT_PI_FUNCTIONS

/// The x for which erfc(x) is `tail`, which is at most 1. `rest` is 1 - `tail`, without rounding where it is small.
__host__ __device__ inline double __kernport_inverse_erfc(double tail, double rest) {
  if (!(tail > 0)) return tail == 0 ? INFINITY : NAN;
  // Winitzki's approximation has three digits right, and each step of Halley's method triples them.
  const double logarithm = tail < 0.5 ? log(tail * (2 - tail)) : log1p(-rest * rest);
  const double middle = 2 / (M_PI * 0.147) + logarithm / 2;
  double x = rest < 0.01 ? rest / M_2_SQRTPI : sqrt(sqrt(middle * middle - logarithm / 0.147) - middle);
  for (int step = 0; step < 4; ++step) {
    const double newton = (tail < 0.5 ? tail - erfc(x) : erf(x) - rest) / (M_2_SQRTPI * exp(-x * x));
    x -= newton / (1 + x * newton);
  }
  return x;
}

__host__ __device__ inline double erfinv(double x) {
  return copysign(__kernport_inverse_erfc(1 - fabs(x), fabs(x)), x);
}
__host__ __device__ inline double erfcinv(double x) {
  return x <= 1 ? __kernport_inverse_erfc(x, 1 - x) : -__kernport_inverse_erfc(2 - x, x - 1);
}
__host__ __device__ inline double normcdfinv(double x) { return -M_SQRT2 * erfcinv(2 * x); }
__host__ __device__ inline float erfinvf(float x) { return static_cast<float>(erfinv(x)); }
__host__ __device__ inline float erfcinvf(float x) { return static_cast<float>(erfcinv(x)); }
__host__ __device__ inline float normcdfinvf(float x) { return static_cast<float>(normcdfinv(x)); }

#define __KERNPORT_DEFINE(T, f)                                                                          \
  __host__ __device__ inline T rcbrt##f(T x) { return 1 / cbrt##f(x); }                                  \
  __host__ __device__ inline T normcdf##f(T x) { return erfc##f(x * -T(M_SQRT1_2)) / 2; }                \
  __host__ __device__ inline void sincospi##f(T x, T* sine, T* cosine) {                                 \
    *sine = sinpi##f(x);                                                                                 \
    *cosine = cospi##f(x);                                                                               \
  }                                                                                                      \
  __device__ inline T rhypot##f(T x, T y) { return 1 / hypot##f(x, y); }                                 \
  __device__ inline T norm3d##f(T x, T y, T z) { return hypot##f(hypot##f(x, y), z); }                   \
  __device__ inline T norm4d##f(T x, T y, T z, T w) { return hypot##f(hypot##f(x, y), hypot##f(z, w)); } \
  __device__ inline T rnorm3d##f(T x, T y, T z) { return 1 / norm3d##f(x, y, z); }                       \
  __device__ inline T rnorm4d##f(T x, T y, T z, T w) { return 1 / norm4d##f(x, y, z, w); }               \
  __device__ inline T fdivide##f(T x, T y) { return x / y; }
__KERNPORT_DEFINE(double, )
__KERNPORT_DEFINE(float, f)
#undef __KERNPORT_DEFINE

// The overloads of C++. As templates, they take only a float, and leave integers to the functions on double.
template <class T>
struct __kernport_if_float {};
template <>
struct __kernport_if_float<float> {
  using type = float;
};
#define __KERNPORT_OVERLOAD(name)                                              \
  template <class T>                                                           \
  __host__ __device__ inline typename __kernport_if_float<T>::type name(T x) { \
    return name##f(x);                                                         \
  }
// clang-format off
__KERNPORT_OVERLOAD(rsqrt) __KERNPORT_OVERLOAD(rcbrt) __KERNPORT_OVERLOAD(sinpi) __KERNPORT_OVERLOAD(cospi)
__KERNPORT_OVERLOAD(exp10) __KERNPORT_OVERLOAD(normcdf) __KERNPORT_OVERLOAD(normcdfinv) __KERNPORT_OVERLOAD(erfinv)
__KERNPORT_OVERLOAD(erfcinv)
#undef __KERNPORT_OVERLOAD
__host__ __device__ inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
// clang-format on
__host__ __device__ inline void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
