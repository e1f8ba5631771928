// make_float4 and its like.
#pragma once

#include "vector_types.h"

#ifdef __cplusplus
#define __KERNPORT_MAKER(type) __host__ __device__ inline type make_##type
#define __KERNPORT_VALUE(type) type
#else
#define __KERNPORT_MAKER(type) static inline type make_##type
#define __KERNPORT_VALUE(type) (type)
#endif

#define __KERNPORT_DEFINE(name, T)                                                        \
  __KERNPORT_MAKER(name##1)(T x) { return __KERNPORT_VALUE(name##1){x}; }                 \
  __KERNPORT_MAKER(name##2)(T x, T y) { return __KERNPORT_VALUE(name##2){x, y}; }         \
  __KERNPORT_MAKER(name##3)(T x, T y, T z) { return __KERNPORT_VALUE(name##3){x, y, z}; } \
  __KERNPORT_MAKER(name##4)(T x, T y, T z, T w) { return __KERNPORT_VALUE(name##4){x, y, z, w}; }
__KERNPORT_VECTORS(__KERNPORT_DEFINE)
#undef __KERNPORT_DEFINE
#undef __KERNPORT_MAKER
#undef __KERNPORT_VALUE
