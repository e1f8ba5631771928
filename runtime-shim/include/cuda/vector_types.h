// CUDA's vector types, and dim3.
#pragma once

#include "host_defines.h"

/// Calls `X(name, component type)` for each family of vectors.
// clang-format off
#define __KERNPORT_VECTORS(X)                                                                            \
  X(char, signed char) X(uchar, unsigned char) X(short, short) X(ushort, unsigned short) X(int, int)     \
  X(uint, unsigned int) X(long, long) X(ulong, unsigned long) X(longlong, long long)                     \
  X(ulonglong, unsigned long long) X(float, float) X(double, double)
// clang-format on

// Those with the note become OpenCL's vectors, if their alignment is their size.
#define __KERNPORT_DEFINE(name, T)                                                                        \
  typedef struct name##1 { T x; }                                                                         \
  name##1;                                                                                                \
  typedef struct __align__(2 * sizeof(T)) __KERNPORT_NOTE("opencl_vector") name##2 { T x, y; }            \
  name##2;                                                                                                \
  typedef struct name##3 { T x, y, z; }                                                                   \
  name##3;                                                                                                \
  typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) __KERNPORT_NOTE("opencl_vector") name##4 { \
    T x, y, z, w;                                                                                         \
  }                                                                                                       \
  name##4;
__KERNPORT_VECTORS(__KERNPORT_DEFINE)
#undef __KERNPORT_DEFINE

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned int x = 1, unsigned int y = 1, unsigned int z = 1) : x(x), y(y), z(z) {}
  __host__ __device__ constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;
