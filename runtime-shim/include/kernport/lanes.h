// Operations across the lanes of a gang. A mask has one int for each lane, 0 or -1.
#pragma once

#include "kernport/builtins/numeric.h"

namespace kernport {
namespace detail {

template <class T, int N>
struct VectorOf {
  using Type __attribute__((vector_size(N * sizeof(T)), aligned(1), may_alias)) = T;
};

/// Whether any of the N lanes has the value of `wanted`.
template <int N>
KERNPORT_INLINE bool has_lane_that_is(const i32* mask, bool wanted) {
#ifdef __clang__
  if constexpr (N >= 8) {
    using Bits __attribute__((ext_vector_type(N))) = bool;
    const auto is_on = *reinterpret_cast<const typename VectorOf<int, N>::Type*>(mask) != 0;
    return __builtin_reduce_or(__builtin_convertvector(wanted ? is_on : ~is_on, Bits));
  }
#endif
  int found = 0;
  for (int lane = 0; lane < N; ++lane) found |= wanted ? mask[lane] : ~mask[lane];
  return found != 0;
}

/// Exchanges the blocks of `Size` elements that lie off the diagonal of each square of twice that size.
template <int Size, int N, class Vector, int... I>
KERNPORT_INLINE void transpose(Vector (&rows)[N]) {
  if constexpr (sizeof...(I) < N) {
    transpose<Size, N, Vector, I..., sizeof...(I)>(rows);
  } else {
#pragma GCC unroll 16
    for (int i = 0; i < N; ++i) {
      if ((i & Size) != 0) continue;
      const Vector top = rows[i];
      const Vector bottom = rows[i + Size];
      rows[i] = __builtin_shufflevector(top, bottom, ((I & Size) != 0 ? I - Size + N : I)...);
      rows[i + Size] = __builtin_shufflevector(top, bottom, ((I & Size) != 0 ? I + N : I + Size)...);
    }
    if constexpr (Size > 1) transpose<Size / 2, N, Vector, I...>(rows);
  }
}

}  // namespace detail

template <int N>
KERNPORT_INLINE bool any_lane(const i32* mask) {
  return detail::has_lane_that_is<N>(mask, true);
}

template <int N>
KERNPORT_INLINE bool all_lanes(const i32* mask) {
  return !detail::has_lane_that_is<N>(mask, false);
}

/// The mask of one sub-group, as bits.
KERNPORT_INLINE u32 lane_bits(const i32* mask) {
  unsigned bits = 0;
  for (int lane = 0; lane < 32; ++lane) bits |= mask[lane] & (1U << lane);
  return bits;
}

inline constexpr int kRunBytes = 64;

/// What a lane that is switched off reads in load_runs().
KERNPORT_INLINE const void* idle_run() {
  static constexpr char kZeros[kRunBytes] = {};
  return kZeros;
}

/// Reads kRunBytes from each of N addresses, and transposes them: `tile[i * N + lane]` is `starts[lane][i]`.
template <int N, class T, class Pointer>
inline void load_runs(T* tile, const Pointer* starts) {
  constexpr int kLength = kRunBytes / sizeof(T);
  static_assert(N % kLength == 0);
  using Vector __attribute__((vector_size(kRunBytes))) = detail::Unsigned<T>;
#pragma GCC unroll 1
  for (int first = 0; first < N; first += kLength) {
    Vector rows[kLength];
#pragma GCC unroll 16
    for (int i = 0; i < kLength; ++i) __builtin_memcpy(&rows[i], starts[first + i], kRunBytes);
    detail::transpose<kLength / 2>(rows);
#pragma GCC unroll 16
    for (int i = 0; i < kLength; ++i) __builtin_memcpy(tile + i * N + first, &rows[i], kRunBytes);
  }
}

}  // namespace kernport
