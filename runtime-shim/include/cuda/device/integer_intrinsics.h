// Intrinsics on integers, and loads and stores with cache hints.
#pragma once

#include "opencl.h"

__device__ inline int __popc(unsigned x) { return __builtin_popcount(x); }
__device__ inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__device__ inline int __clz(int x) { return __opencl<int>("clz", x); }
__device__ inline int __clzll(long long x) { return static_cast<int>(__opencl<long long>("clz", x)); }
__device__ inline int __ffs(int x) { return __builtin_ffs(x); }
__device__ inline int __ffsll(long long x) { return __builtin_ffsll(x); }

__device__ inline unsigned __brev(unsigned x) {
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  x = (x & 0x0F0F0F0F) << 4 | (x >> 4 & 0x0F0F0F0F);
  x = (x & 0x00FF00FF) << 8 | (x >> 8 & 0x00FF00FF);
  return x << 16 | x >> 16;
}
__device__ inline unsigned long long __brevll(unsigned long long x) {
  return static_cast<unsigned long long>(__brev(static_cast<unsigned>(x))) << 32 | __brev(x >> 32);
}

__device__ inline int __mul24(int x, int y) {
  return static_cast<int>(static_cast<unsigned>(x << 8 >> 8) * (y << 8 >> 8));
}
__device__ inline unsigned __umul24(unsigned x, unsigned y) { return (x & 0xFFFFFF) * (y & 0xFFFFFF); }
__device__ inline int __mulhi(int x, int y) { return __opencl<int>("mul_hi", x, y); }
__device__ inline unsigned __umulhi(unsigned x, unsigned y) { return __opencl<unsigned>("mul_hi", x, y); }
__device__ inline long long __mul64hi(long long x, long long y) { return __opencl<long long>("mul_hi", x, y); }
__device__ inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return __opencl<unsigned long long>("mul_hi", x, y);
}
__device__ inline int __hadd(int x, int y) { return __opencl<int>("hadd", x, y); }
__device__ inline int __rhadd(int x, int y) { return __opencl<int>("rhadd", x, y); }
__device__ inline unsigned __uhadd(unsigned x, unsigned y) { return __opencl<unsigned>("hadd", x, y); }
__device__ inline unsigned __urhadd(unsigned x, unsigned y) { return __opencl<unsigned>("rhadd", x, y); }
__device__ inline unsigned __sad(int x, int y, unsigned z) { return __opencl<unsigned>("abs_diff", x, y) + z; }
__device__ inline unsigned __usad(unsigned x, unsigned y, unsigned z) {
  return __opencl<unsigned>("abs_diff", x, y) + z;
}

__device__ inline unsigned long long __kernport_join(unsigned low, unsigned high) {
  return __opencl<unsigned long long>("upsample", high, low);
}
__device__ inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned count) {
  return __kernport_join(low, high) << (count & 31) >> 32;
}
__device__ inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned count) {
  return __kernport_join(low, high) >> (count & 31);
}
__device__ inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned count) {
  return count < 32 ? __funnelshift_l(low, high, count) : low;
}
__device__ inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned count) {
  return count < 32 ? __funnelshift_r(low, high, count) : high;
}

__device__ inline unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
  const unsigned long long bytes = __kernport_join(x, y);
  return (bytes >> (selector << 3 & 56) & 0xFF) | (bytes >> (selector >> 1 & 56) & 0xFF) << 8 |
         (bytes >> (selector >> 5 & 56) & 0xFF) << 16 | (bytes >> (selector >> 9 & 56) & 0xFF) << 24;
}

#define __KERNPORT_DEFINE(T, Byte)                                                                              \
  __device__ inline T __dp4a(T a, T b, T sum) {                                                                 \
    for (int i = 0; i < 32; i += 8) sum += static_cast<Byte>(a >> (i & 31)) * static_cast<Byte>(b >> (i & 31)); \
    return sum;                                                                                                 \
  }
__KERNPORT_DEFINE(int, signed char)
__KERNPORT_DEFINE(unsigned, unsigned char)
#undef __KERNPORT_DEFINE

template <class T>
__device__ inline T __ldg(const T* from) {
  return *from;
}
template <class T>
__device__ inline T __ldca(const T* from) {
  return *from;
}
template <class T>
__device__ inline T __ldcg(const T* from) {
  return *from;
}
template <class T>
__device__ inline T __ldcs(const T* from) {
  return *from;
}
template <class T>
__device__ inline T __ldlu(const T* from) {
  return *from;
}
template <class T>
__device__ inline T __ldcv(const T* from) {
  return *static_cast<const volatile T*>(from);
}
template <class T, class U>
__device__ inline void __stwb(T* to, U value) {
  *to = value;
}
template <class T, class U>
__device__ inline void __stcg(T* to, U value) {
  *to = value;
}
template <class T, class U>
__device__ inline void __stcs(T* to, U value) {
  *to = value;
}
template <class T, class U>
__device__ inline void __stwt(T* to, U value) {
  *to = value;
}
