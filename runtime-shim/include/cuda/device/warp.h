// Shuffles, votes, matches and reductions in a warp. To the prelude, a mask of 0 means the lanes that are there.
#pragma once

#include "integer_intrinsics.h"

__device__ inline unsigned __kernport_lane() { return __opencl<unsigned>("cuda_lane"); }
__device__ inline unsigned __activemask() { return __opencl_call<unsigned>("cuda_ballot", 0u, true); }
__device__ inline void __syncwarp(unsigned mask = ~0u) { __opencl_call("cuda_sync_warp", mask); }

__device__ inline unsigned __ballot_sync(unsigned mask, int predicate) {
  return __opencl_call<unsigned>("cuda_ballot", mask, predicate != 0);
}
__device__ inline int __any_sync(unsigned mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
__device__ inline int __all_sync(unsigned mask, int predicate) { return __ballot_sync(mask, !predicate) == 0; }
__device__ inline int __uni_sync(unsigned mask, int predicate) {
  return __all_sync(mask, predicate) | __all_sync(mask, !predicate);
}
__device__ inline unsigned __ballot(int predicate) { return __ballot_sync(0, predicate); }
__device__ inline int __any(int predicate) { return __any_sync(0, predicate); }
__device__ inline int __all(int predicate) { return __all_sync(0, predicate); }

/// `value` as `lane` has it.
__device__ inline unsigned __kernport_shuffle(unsigned mask, unsigned value, unsigned lane) {
  return __opencl_call<unsigned>("cuda_shuffle", mask, value, lane);
}
__device__ inline unsigned long long __kernport_shuffle(unsigned mask, unsigned long long value, unsigned lane) {
  return __kernport_join(__kernport_shuffle(mask, static_cast<unsigned>(value), lane),
                         __kernport_shuffle(mask, static_cast<unsigned>(value >> 32), lane));
}

// The lane that each kind of shuffle reads, in a warp that is cut into parts of `width` lanes.
__device__ inline unsigned __lane_at(int lane, int width) {
  return (__kernport_lane() & -width) | (lane & (width - 1));
}
__device__ inline unsigned __lane_below(unsigned distance, int width) {
  const unsigned lane = __kernport_lane();
  return (lane & (width - 1)) >= (distance & 31) ? lane - (distance & 31) : lane;
}
__device__ inline unsigned __lane_above(unsigned distance, int width) {
  const unsigned lane = __kernport_lane();
  return (lane & (width - 1)) + (distance & 31) < static_cast<unsigned>(width) ? lane + (distance & 31) : lane;
}
__device__ inline unsigned __lane_across(int bits, int width) {
  const unsigned lane = __kernport_lane();
  return (lane ^ (bits & 31)) <= (lane | (width - 1)) ? lane ^ (bits & 31) : lane;
}

/// The shuffles of `T`. `to_bits` is an expression of `value`, and `from_bits` takes what it gives.
#define __KERNPORT_SHUFFLE(name, Lane, source, T, to_bits, from_bits)                  \
  __device__ inline T name##_sync(unsigned mask, T value, Lane lane, int width = 32) { \
    return from_bits(__kernport_shuffle(mask, to_bits, source(lane, width)));          \
  }                                                                                    \
  __device__ inline T name(T value, Lane lane, int width = 32) { return name##_sync(0, value, lane, width); }
#define __KERNPORT_SHUFFLES(...)                                       \
  __KERNPORT_SHUFFLE(__shfl, int, __lane_at, __VA_ARGS__)              \
  __KERNPORT_SHUFFLE(__shfl_up, unsigned, __lane_below, __VA_ARGS__)   \
  __KERNPORT_SHUFFLE(__shfl_down, unsigned, __lane_above, __VA_ARGS__) \
  __KERNPORT_SHUFFLE(__shfl_xor, int, __lane_across, __VA_ARGS__)

template <class Bits>
__device__ unsigned __kernport_match(unsigned mask, Bits value) {
  unsigned lanes = __ballot_sync(mask, 1), matches = 0;
  while (lanes != 0) {
    const bool is_equal = __kernport_shuffle(mask, value, __ffs(lanes) - 1) == value;
    const unsigned equal = __ballot_sync(mask, is_equal);
    if (is_equal) matches = equal;
    lanes &= ~equal;
  }
  return matches;
}

#define __KERNPORT_DEFINE(T, Bits)                                                      \
  __KERNPORT_SHUFFLES(T, __kernport_bits<Bits>(value), __kernport_bits<T>)              \
  __device__ inline unsigned __match_any_sync(unsigned mask, T value) {                 \
    return __kernport_match(mask, __kernport_bits<Bits>(value));                        \
  }                                                                                     \
  __device__ inline unsigned __match_all_sync(unsigned mask, T value, int* all_match) { \
    *all_match = __match_any_sync(mask, value) == __ballot_sync(mask, 1);               \
    return *all_match ? mask : 0;                                                       \
  }
__KERNPORT_DEFINE(int, unsigned)
__KERNPORT_DEFINE(unsigned, unsigned)
__KERNPORT_DEFINE(float, unsigned)
__KERNPORT_DEFINE(long, unsigned long long)
__KERNPORT_DEFINE(unsigned long, unsigned long long)
__KERNPORT_DEFINE(long long, unsigned long long)
__KERNPORT_DEFINE(unsigned long long, unsigned long long)
__KERNPORT_DEFINE(double, unsigned long long)
#undef __KERNPORT_DEFINE

#define __KERNPORT_REDUCE(name, T, combined)                           \
  __device__ inline T __reduce_##name##_sync(unsigned mask, T value) { \
    unsigned lanes = __ballot_sync(mask, 1);                           \
    T total = __shfl_sync(mask, value, __ffs(lanes) - 1);              \
    while ((lanes &= lanes - 1) != 0) {                                \
      const T next = __shfl_sync(mask, value, __ffs(lanes) - 1);       \
      total = combined;                                                \
    }                                                                  \
    return total;                                                      \
  }
#define __KERNPORT_DEFINE(T)                             \
  __KERNPORT_REDUCE(add, T, total + next)                \
  __KERNPORT_REDUCE(min, T, next < total ? next : total) \
  __KERNPORT_REDUCE(max, T, next > total ? next : total)
__KERNPORT_DEFINE(int)
__KERNPORT_DEFINE(unsigned)
__KERNPORT_REDUCE(and, unsigned, (total & next))
__KERNPORT_REDUCE(or, unsigned, (total | next))
__KERNPORT_REDUCE(xor, unsigned, (total ^ next))
#undef __KERNPORT_DEFINE
#undef __KERNPORT_REDUCE
