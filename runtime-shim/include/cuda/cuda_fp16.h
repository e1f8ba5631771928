// Half precision.
#pragma once

#include "device_functions.h"

#ifdef __cplusplus

__host__ __device__ inline float __kernport_widen_half(unsigned short bits) {
#ifdef __CUDA_ARCH__
  return __opencl<float>("cuda_half_to_float", bits);
#else
  // Scaling makes subnormal numbers right too.
  const unsigned magnitude = (bits & 0x7FFFu) << 13;
  const float size = magnitude >= 0x0F800000 ? __builtin_bit_cast(float, magnitude | 0x7F800000)
                                             : __builtin_bit_cast(float, magnitude) * 0x1p112f;
  return (bits & 0x8000) != 0 ? -size : size;
#endif
}

__host__ __device__ inline unsigned short __kernport_narrow_half(float x) {
#ifdef __CUDA_ARCH__
  return __opencl<unsigned short>("cuda_float_to_half", x);
#else
  const unsigned bits = __builtin_bit_cast(unsigned, x), magnitude = bits & 0x7FFFFFFF, sign = bits >> 16 & 0x8000;
  if (magnitude > 0x7F800000) return 0x7FFF;
  if (magnitude >= 0x47800000) return sign | 0x7C00;
  // Adding a half leaves a subnormal number, rounded, in the lowest bits.
  if (magnitude < 0x38800000) return sign | (__builtin_bit_cast(unsigned, __builtin_fabsf(x) + 0.5f) & 0x7FF);
  return sign | (magnitude - 0x38000000 + 0xFFF + (magnitude >> 13 & 1)) >> 13;
#endif
}

#define __KERNPORT_ONE __half
#define __KERNPORT_TWO __half2
#define __KERNPORT_NAME(before, after) before##half##after
#define __KERNPORT_ONE_RAW __half_raw
#define __KERNPORT_TWO_RAW __half2_raw
#define __KERNPORT_WIDEN __kernport_widen_half
#define __KERNPORT_NARROW __kernport_narrow_half
#include "device/narrow_float.h"

typedef __half half;
typedef __half2 half2;

__host__ __device__ inline __half2 __half2half2(__half x) { return {x, x}; }

#endif
