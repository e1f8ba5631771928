// The 8-bit floating-point formats E4M3 and E5M2, one value at a time.
#pragma once

#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus

__host__ __device__ inline __nv_fp8_storage_t __nv_cvt_float_to_fp8(float x, __nv_saturation_t saturation,
                                                                    __nv_fp8_interpretation_t format) {
  const bool is_e4m3 = format == __NV_E4M3;
  const unsigned dropped = is_e4m3 ? 20 : 21, rebias = (is_e4m3 ? 120u : 112u) << 23, largest = is_e4m3 ? 0x7E : 0x7B;
  const unsigned bits = __builtin_bit_cast(unsigned, x), magnitude = bits & 0x7FFFFFFF, sign = bits >> 24 & 0x80;
  if (magnitude > 0x7F800000) return 0x7F;
  // Adding this power of two leaves a subnormal number, rounded, in the lowest bits.
  const unsigned subnormal = __builtin_bit_cast(unsigned, __builtin_fabsf(x) + (is_e4m3 ? 0x1p14f : 0x1p7f)) & 0xF;
  const unsigned normal = (magnitude - rebias + (1u << (dropped - 1)) - 1 + (magnitude >> dropped & 1)) >> dropped;
  const unsigned code = magnitude < rebias + (1u << 23) ? subnormal : normal;
  // What follows the largest number is NaN in E4M3, and infinity in E5M2.
  return sign | (code <= largest ? code : largest + (saturation == __NV_NOSAT));
}

__host__ __device__ inline __nv_fp8_storage_t __nv_cvt_double_to_fp8(double x, __nv_saturation_t saturation,
                                                                     __nv_fp8_interpretation_t format) {
  return __nv_cvt_float_to_fp8(__kernport_round_to_odd(x), saturation, format);
}

__host__ __device__ inline __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t format) {
  if (format == __NV_E5M2) return {static_cast<unsigned short>(x << 8)};
  if ((x & 0x7F) == 0x7F) return {0x7FFF};
  return {__kernport_narrow_half(256 * __kernport_widen_half((x & 0x80) << 8 | (x & 0x7F) << 7))};
}

template <__nv_fp8_interpretation_t Format>
struct __nv_fp8 {
  __nv_fp8() = default;
  template <class T>
  __host__ __device__ explicit __nv_fp8(T x)
      : __x(__nv_cvt_double_to_fp8(static_cast<double>(x), __NV_SATFINITE, Format)) {}
  __host__ __device__ explicit operator __half() const { return __nv_cvt_fp8_to_halfraw(__x, Format); }
  __host__ __device__ explicit operator float() const {
    return __kernport_widen_half(__nv_cvt_fp8_to_halfraw(__x, Format).x);
  }
  __host__ __device__ explicit operator double() const { return static_cast<float>(*this); }

  __nv_fp8_storage_t __x;
};
typedef __nv_fp8<__NV_E4M3> __nv_fp8_e4m3;
typedef __nv_fp8<__NV_E5M2> __nv_fp8_e5m2;

#endif
