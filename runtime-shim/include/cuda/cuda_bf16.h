// bfloat16: the upper half of a float.
#pragma once

#include "cuda_fp16.h"

#ifdef __cplusplus

__host__ __device__ inline float __kernport_widen_bfloat16(unsigned short bits) {
  return __builtin_bit_cast(float, static_cast<unsigned>(bits) << 16);
}

__host__ __device__ inline unsigned short __kernport_narrow_bfloat16(float x) {
  const unsigned bits = __builtin_bit_cast(unsigned, x);
  return (bits & 0x7FFFFFFF) > 0x7F800000 ? 0x7FFF : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

#define __KERNPORT_ONE __nv_bfloat16
#define __KERNPORT_TWO __nv_bfloat162
#define __KERNPORT_NAME(before, after) before##bfloat16##after
#define __KERNPORT_ONE_RAW __nv_bfloat16_raw
#define __KERNPORT_TWO_RAW __nv_bfloat162_raw
#define __KERNPORT_WIDEN __kernport_widen_bfloat16
#define __KERNPORT_NARROW __kernport_narrow_bfloat16
#include "device/narrow_float.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

__host__ __device__ inline __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 x) { return {x, x}; }

#endif
