// Floating-point arithmetic and conversions with a given rounding, and reinterpretation.
#pragma once

#include <math.h>

#include "opencl.h"

__device__ inline float __fdividef(float x, float y) { return __opencl<float>("native_divide", x, y); }
__device__ inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
__device__ inline float __frsqrt_rn(float x) { return static_cast<float>(1 / sqrt(static_cast<double>(x))); }

__device__ inline int __float_as_int(float x) { return __kernport_bits<int>(x); }
__device__ inline unsigned __float_as_uint(float x) { return __kernport_bits<unsigned>(x); }
__device__ inline float __int_as_float(int x) { return __kernport_bits<float>(x); }
__device__ inline float __uint_as_float(unsigned x) { return __kernport_bits<float>(x); }
__device__ inline long long __double_as_longlong(double x) { return __kernport_bits<long long>(x); }
__device__ inline double __longlong_as_double(long long x) { return __kernport_bits<double>(x); }
__device__ inline int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
__device__ inline int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
__device__ inline double __hiloint2double(int high, int low) {
  return __kernport_bits<double>(static_cast<unsigned long long>(high) << 32 | static_cast<unsigned>(low));
}

#define __KERNPORT_CONVERT(name, To, From, function) \
  __device__ inline To name(From x) { return __opencl<To>(function, x); }
#define __KERNPORT_ROUNDINGS(name, To, From, function)     \
  __KERNPORT_CONVERT(name##_rn, To, From, function "_rte") \
  __KERNPORT_CONVERT(name##_rz, To, From, function "_rtz") \
  __KERNPORT_CONVERT(name##_ru, To, From, function "_rtp") \
  __KERNPORT_CONVERT(name##_rd, To, From, function "_rtn")
#define __KERNPORT_BETWEEN(Real, name, T, opencl)                            \
  __KERNPORT_ROUNDINGS(__##Real##2##name, T, Real, "convert_" opencl "_sat") \
  __KERNPORT_ROUNDINGS(__##name##2##Real, Real, T, "convert_" #Real)
#define __KERNPORT_INTEGER(name, T, opencl) \
  __KERNPORT_BETWEEN(float, name, T, opencl) __KERNPORT_BETWEEN(double, name, T, opencl)
__KERNPORT_INTEGER(int, int, "int")
__KERNPORT_INTEGER(uint, unsigned, "uint")
__KERNPORT_INTEGER(ll, long long, "long")
__KERNPORT_INTEGER(ull, unsigned long long, "ulong")
__KERNPORT_ROUNDINGS(__double2float, float, double, "convert_float")
#undef __KERNPORT_CONVERT
#undef __KERNPORT_ROUNDINGS
#undef __KERNPORT_BETWEEN
#undef __KERNPORT_INTEGER

// OpenCL rounds only to nearest. The other roundings come from that result and the sign of its error.
namespace __kernport_rounding {

enum Direction { _rd = -1, _rz = 0, _ru = 1 };

/// `excess` has the sign of the exact result minus `nearest`.
template <Direction D, class T>
__device__ T directed(T nearest, T excess) {
  const bool goes_up = D == _ru || (D == _rz && nearest < 0);
  const bool goes_down = D == _rd || (D == _rz && nearest > 0);
  if (goes_up && excess > 0) return nextafter(nearest, T(INFINITY));
  return goes_down && excess < 0 ? nextafter(nearest, T(-INFINITY)) : nearest;
}

template <Direction D, class T>
__device__ T add(T x, T y) {
  const T sum = x + y;
  if (D == _rd && sum == 0) return -(-x - y);
  const T error = fabs(x) < fabs(y) ? x - (sum - y) : y - (sum - x);
  return directed<D>(sum, error);
}

// These compare the fractions of their operands, so that no residue underflows.
template <Direction D, class T>
__device__ T multiply(T x, T y) {
  const T product = x * y;
  int x_exponent, y_exponent;
  const T a = frexp(x, &x_exponent), b = frexp(y, &y_exponent);
  return directed<D>(product, fma(a, b, -ldexp(product, -x_exponent - y_exponent)));
}

template <Direction D, class T>
__device__ T divide(T x, T y) {
  const T quotient = x / y;
  int x_exponent, y_exponent;
  const T a = frexp(x, &x_exponent), b = frexp(y, &y_exponent);
  const T residue = fma(-ldexp(quotient, y_exponent - x_exponent), b, a);
  return directed<D>(quotient, y < 0 ? -residue : residue);
}

template <Direction D, class T>
__device__ T root(T x) {
  const T nearest = sqrt(x);
  int exponent;
  const T fraction = frexp(nearest, &exponent);
  return directed<D>(nearest, fma(-fraction, fraction, ldexp(x, -2 * exponent)));
}

}  // namespace __kernport_rounding

#define __KERNPORT_DIRECTED(T, p, mode)                                                                               \
  __device__ inline T p##add##mode(T x, T y) { return __kernport_rounding::add<__kernport_rounding::mode>(x, y); }    \
  __device__ inline T p##sub##mode(T x, T y) { return p##add##mode(x, -y); }                                          \
  __device__ inline T p##mul##mode(T x, T y) {                                                                        \
    return __kernport_rounding::multiply<__kernport_rounding::mode>(x, y);                                            \
  }                                                                                                                   \
  __device__ inline T p##div##mode(T x, T y) { return __kernport_rounding::divide<__kernport_rounding::mode>(x, y); } \
  __device__ inline T p##rcp##mode(T x) { return p##div##mode(1, x); }                                                \
  __device__ inline T p##sqrt##mode(T x) { return __kernport_rounding::root<__kernport_rounding::mode>(x); }
// A sum or a product with _rn is never fused with another operation.
#define __KERNPORT_ARITHMETIC(T, p)                                                          \
  __device__ inline T p##add_rn(T x, T y) { return __opencl<T>("cuda_add_" #T, x, y); }      \
  __device__ inline T p##sub_rn(T x, T y) { return p##add_rn(x, -y); }                       \
  __device__ inline T p##mul_rn(T x, T y) { return __opencl<T>("cuda_multiply_" #T, x, y); } \
  __device__ inline T p##div_rn(T x, T y) { return x / y; }                                  \
  __device__ inline T p##rcp_rn(T x) { return 1 / x; }                                       \
  __device__ inline T p##sqrt_rn(T x) { return sqrt(x); }                                    \
  __KERNPORT_DIRECTED(T, p, _rd) __KERNPORT_DIRECTED(T, p, _rz) __KERNPORT_DIRECTED(T, p, _ru)
__KERNPORT_ARITHMETIC(float, __f)
__KERNPORT_ARITHMETIC(double, __d)
#undef __KERNPORT_DIRECTED
#undef __KERNPORT_ARITHMETIC

__device__ inline float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
__device__ inline double __fma_rn(double x, double y, double z) { return fma(x, y, z); }

// The product is exact in double, and two roundings in one direction are the same as one.
#define __KERNPORT_DEFINE(mode)                                               \
  __device__ inline float __fmaf##mode(float x, float y, float z) {           \
    return __double2float##mode(__dadd##mode(static_cast<double>(x) * y, z)); \
  }
__KERNPORT_DEFINE(_rd)
__KERNPORT_DEFINE(_rz)
__KERNPORT_DEFINE(_ru)
#undef __KERNPORT_DEFINE
