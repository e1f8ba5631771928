// Sub-group operations. Each is called once for a sub-group, on arrays with an element for each of its 32 lanes.
// Bit i of `active` says that lane i takes part. Only those lanes get a result, which may replace an argument.
#pragma once

#include "kernport/builtins/operations.h"

namespace kernport {
namespace detail {

inline constexpr unsigned kLanes = 32;

KERNPORT_INLINE bool has_lane(u32 lanes, unsigned lane) { return (lanes >> lane & 1) != 0; }
KERNPORT_INLINE unsigned first_lane(u32 lanes) { return lanes == 0 ? 0 : __builtin_ctz(lanes); }

// Clang unrolls the plain loops before it can vectorise them.
#if defined(__clang__) && __clang_major__ >= 22

using LaneMask __attribute__((ext_vector_type(kLanes))) = bool;
template <class T>
using LaneVector __attribute__((ext_vector_type(kLanes))) = T;

template <class T>
KERNPORT_INLINE void copy_lanes(T* result, u32 active, const T* values) {
  LaneVector<T> chosen;
  LaneVector<T> others;
  __builtin_memcpy(&chosen, values, sizeof chosen);
  __builtin_memcpy(&others, result, sizeof others);
  chosen = __builtin_bit_cast(LaneMask, active) ? chosen : others;
  __builtin_memcpy(result, &chosen, sizeof chosen);
}

KERNPORT_INLINE u32 nonzero_lanes(const i32* values) {
  LaneVector<int> lanes;
  __builtin_memcpy(&lanes, values, sizeof lanes);
  return __builtin_bit_cast(u32, __builtin_convertvector(lanes, LaneMask));
}

#else

template <class T>
KERNPORT_INLINE void copy_lanes(T* result, u32 active, const T* values) {
  for (unsigned lane = 0; lane < kLanes; ++lane) {
    const T other = result[lane];
    const T chosen = values[lane];
    result[lane] = has_lane(active, lane) ? chosen : other;
  }
}

KERNPORT_INLINE u32 nonzero_lanes(const i32* values) {
  unsigned lanes = 0;
  for (unsigned lane = 0; lane < kLanes; ++lane) lanes |= unsigned(values[lane] != 0) << lane;
  return lanes;
}

#endif

template <class T>
KERNPORT_INLINE void fill_lanes(T* result, u32 active, T value) {
  T values[kLanes];
  for (T& each : values) each = value;
  copy_lanes(result, active, values);
}

/// A copy of `x`, with the operation's identity in the lanes that take no part.
template <class Operation, class T>
KERNPORT_INLINE void take_lanes(T* values, u32 active, const T* x) {
  for (unsigned lane = 0; lane < kLanes; ++lane) values[lane] = Operation::template kIdentity<T>;
  copy_lanes(values, active, x);
}

template <class Operation, unsigned Count, class T>
KERNPORT_INLINE T fold(T* values) {
  if constexpr (Count == 1) {
    return values[0];
  } else {
    for (unsigned i = 0; i < Count / 2; ++i) values[i] = Operation::apply(values[i], values[i + Count / 2]);
    return fold<Operation, Count / 2>(values);
  }
}

template <class Operation>
struct Reduce {
  template <class T>
  void operator()(T* result, u32 active, const T* x) const {
    T values[kLanes];
    take_lanes<Operation>(values, active, x);
    fill_lanes(result, active, fold<Operation, kLanes>(values));
  }
};

template <class Operation>
struct ClusteredReduce {
  template <class T>
  void operator()(T* result, u32 active, const T* x, const u32* cluster_size) const {
    T values[kLanes];
    take_lanes<Operation>(values, active, x);
    for (unsigned gap = 1; gap < cluster_size[first_lane(active)] && gap < kLanes; gap *= 2) {
      for (unsigned lane = 0; lane < kLanes; ++lane) {
        values[lane] = has_lane(lane, __builtin_ctz(gap)) ? values[lane - gap]
                                                          : Operation::apply(values[lane], values[lane + gap]);
      }
    }
    copy_lanes(result, active, values);
  }
};

template <class Operation, bool Inclusive>
struct Scan {
  template <class T>
  void operator()(T* result, u32 active, const T* x) const {
    T values[kLanes + 1];
    values[0] = Operation::template kIdentity<T>;
    take_lanes<Operation>(values + 1, active, x);
    for (unsigned lane = 2; lane <= kLanes; ++lane) values[lane] = Operation::apply(values[lane - 1], values[lane]);
    copy_lanes(result, active, Inclusive ? values + 1 : values);
  }
};
template <class Operation>
using InclusiveScan = Scan<Operation, true>;
template <class Operation>
using ExclusiveScan = Scan<Operation, false>;

template <class T>
KERNPORT_INLINE void permute(T* result, const T* x, const u32* source) {
#ifdef __AVX512F__
  if constexpr (sizeof(T) == 4) {
    using Words __attribute__((vector_size(64))) = int;
    Words values[2];
    Words lanes[2];
    __builtin_memcpy(values, x, sizeof values);
    __builtin_memcpy(lanes, source, sizeof lanes);
#ifdef __clang__
    for (Words& half : lanes) half = __builtin_ia32_vpermi2vard512(values[0], half, values[1]);
#else
    for (Words& half : lanes) half = __builtin_shuffle(values[0], values[1], half);
#endif
    __builtin_memcpy(result, lanes, sizeof lanes);
    return;
  }
#endif
  for (unsigned lane = 0; lane < kLanes; ++lane) result[lane] = x[source[lane] % kLanes];
}

}  // namespace detail

inline void sub_group_ballot(u32* result, u32 active, const i32* predicate) {
  detail::fill_lanes(result, active, detail::nonzero_lanes(predicate) & active);
}

template <class T>
inline void sub_group_shuffle(T* result, u32 active, const T* x, const u32* source) {
  T values[detail::kLanes];
  detail::permute(values, x, source);
  detail::copy_lanes(result, active, values);
}

template <class T>
inline void sub_group_broadcast(T* result, u32 active, const T* x, const u32* source) {
  detail::fill_lanes(result, active, x[source[detail::first_lane(active)] % detail::kLanes]);
}

template <class T>
inline void sub_group_broadcast_first(T* result, u32 active, const T* x) {
  detail::fill_lanes(result, active, x[detail::first_lane(active)]);
}

inline constexpr detail::Reduce<detail::Add> sub_group_reduce_add;
inline constexpr detail::Reduce<detail::Multiply> sub_group_reduce_mul;
inline constexpr detail::Reduce<detail::Min> sub_group_reduce_min;
inline constexpr detail::Reduce<detail::Max> sub_group_reduce_max;
inline constexpr detail::Reduce<detail::And> sub_group_reduce_and;
inline constexpr detail::Reduce<detail::Or> sub_group_reduce_or;
inline constexpr detail::Reduce<detail::Xor> sub_group_reduce_xor;

inline constexpr detail::ClusteredReduce<detail::Add> sub_group_clustered_reduce_add;
inline constexpr detail::ClusteredReduce<detail::Multiply> sub_group_clustered_reduce_mul;
inline constexpr detail::ClusteredReduce<detail::Min> sub_group_clustered_reduce_min;
inline constexpr detail::ClusteredReduce<detail::Max> sub_group_clustered_reduce_max;
inline constexpr detail::ClusteredReduce<detail::And> sub_group_clustered_reduce_and;
inline constexpr detail::ClusteredReduce<detail::Or> sub_group_clustered_reduce_or;
inline constexpr detail::ClusteredReduce<detail::Xor> sub_group_clustered_reduce_xor;

inline constexpr detail::InclusiveScan<detail::Add> sub_group_scan_inclusive_add;
inline constexpr detail::InclusiveScan<detail::Multiply> sub_group_scan_inclusive_mul;
inline constexpr detail::InclusiveScan<detail::Min> sub_group_scan_inclusive_min;
inline constexpr detail::InclusiveScan<detail::Max> sub_group_scan_inclusive_max;
inline constexpr detail::InclusiveScan<detail::And> sub_group_scan_inclusive_and;
inline constexpr detail::InclusiveScan<detail::Or> sub_group_scan_inclusive_or;
inline constexpr detail::InclusiveScan<detail::Xor> sub_group_scan_inclusive_xor;

inline constexpr detail::ExclusiveScan<detail::Add> sub_group_scan_exclusive_add;
inline constexpr detail::ExclusiveScan<detail::Multiply> sub_group_scan_exclusive_mul;
inline constexpr detail::ExclusiveScan<detail::Min> sub_group_scan_exclusive_min;
inline constexpr detail::ExclusiveScan<detail::Max> sub_group_scan_exclusive_max;
inline constexpr detail::ExclusiveScan<detail::And> sub_group_scan_exclusive_and;
inline constexpr detail::ExclusiveScan<detail::Or> sub_group_scan_exclusive_or;
inline constexpr detail::ExclusiveScan<detail::Xor> sub_group_scan_exclusive_xor;

}  // namespace kernport
