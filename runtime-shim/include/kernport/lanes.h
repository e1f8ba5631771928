// Operations across the lanes of a gang. A mask has one int for each lane, 0 or -1.
#pragma once

#include "kernport/builtins/atomic.h"

// Asks for a lane loop as straight vector code, so that its arrays stay in registers. Clang would otherwise unroll a
// short one before it comes to vectorise it, or leave all lanes to a scalar remainder.
#define KERNPORT_PRAGMA(text) _Pragma(#text)
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is no expression
#define KERNPORT_LOOP_HINTS(hints) KERNPORT_PRAGMA(clang loop unroll(disable) vectorize_predicate(enable) hints)
#ifndef __clang__
#define KERNPORT_LANES_AT_ONCE(lanes)
#elif defined(__AVX512F__)
#define KERNPORT_LANES_AT_ONCE(lanes) KERNPORT_LOOP_HINTS(vectorize_width(lanes))
#else
#define KERNPORT_LANES_AT_ONCE(lanes) KERNPORT_LOOP_HINTS(vectorize_width(8) interleave_count((lanes) / 8))
#endif

namespace kernport {

inline constexpr int kRunBytes = 64;

namespace detail {

template <class T, int N>
struct VectorOf {
  using Type __attribute__((vector_size(N * sizeof(T)), aligned(1), may_alias)) = T;
};

/// Whether any of the N lanes has the value of `wanted`.
template <int N>
KERNPORT_INLINE bool has_lane_that_is(const i32* mask, bool wanted) {
#if defined(__clang__) && defined(__AVX512F__)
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

/// Exchanges the blocks of `Size` elements that lie off the diagonal of each square of twice that size, and so on down.
template <int Size, int Rows, class Vector, int... I>
KERNPORT_INLINE void transpose(Vector (&rows)[Rows]) {
  constexpr int kWidth = sizeof(Vector) / sizeof(rows[0][0]);
  if constexpr (sizeof...(I) < kWidth) {
    transpose<Size, Rows, Vector, I..., sizeof...(I)>(rows);
  } else {
#pragma GCC unroll 16
    for (int i = 0; i < Rows; ++i) {
      if ((i & Size) != 0) continue;
      const Vector top = rows[i];
      const Vector bottom = rows[i + Size];
      rows[i] = __builtin_shufflevector(top, bottom, ((I & Size) != 0 ? I - Size + kWidth : I)...);
      rows[i + Size] = __builtin_shufflevector(top, bottom, ((I & Size) != 0 ? I + kWidth : I + Size)...);
    }
    if constexpr (Size > 1) transpose<Size / 2, Rows, Vector, I...>(rows);
  }
}

/// The runs of as many lanes as a vector has, in squares that transpose() turns into one vector for each position.
template <int Length, class T>
struct Runs {
  static constexpr int kLanes = kRunBytes / sizeof(T);
  static constexpr int kSide = Length <= 2 ? 2 : Length <= 4 ? 4 : Length <= 8 ? 8 : 16;
  using Vector __attribute__((vector_size(kRunBytes))) = Unsigned<T>;

  KERNPORT_INLINE char* run(int lane) {
    return reinterpret_cast<char*>(&rows[lane % kSide]) + (lane - lane % kSide) * sizeof(T);
  }

  Vector rows[kSide] = {};
};

/// Adds to `lanes` the values at a stride that lie in vector number `Part` of memory, and then those in later ones.
template <int Stride, int Part, class Vector, class T, int... I>
KERNPORT_INLINE void pick_strided(Vector& lanes, const T* values) {
  constexpr int kWidth = sizeof(Vector) / sizeof(T);
  if constexpr (sizeof...(I) < kWidth) {
    pick_strided<Stride, Part, Vector, T, I..., sizeof...(I)>(lanes, values);
  } else {
    // The last vector ends at the last value, after which the buffer may end.
    constexpr int kStart = Part + 1 < Stride ? Part * kWidth : (kWidth - 1) * (Stride - 1);
    Vector part;
    __builtin_memcpy(&part, values + kStart, sizeof part);
    lanes = __builtin_shufflevector(lanes, part, (I * Stride / kWidth == Part ? kWidth + I * Stride - kStart : I)...);
    if constexpr (Part + 1 < Stride) pick_strided<Stride, Part + 1, Vector, T, I...>(lanes, values);
  }
}

template <class Operation, int N, class T>
KERNPORT_INLINE T apply_in_turn(T value, T* results, const T* operands, const i32* mask) {
  for (int lane = 0; lane < N; ++lane) {
    if (results != nullptr) results[lane] = value;
    const T next = Operation::apply(value, operands[lane]);
    value = mask == nullptr || mask[lane] != 0 ? next : value;
  }
  return value;
}

template <int N, class Operation, class T>
KERNPORT_INLINE void combine(LocalAtomic<Operation> /*kind*/, volatile T* address, T* results, const T* operands,
                             const i32* mask) {
  *address = apply_in_turn<Operation, N>(*address, results, operands, mask);
}

template <int N, class Operation, class T>
KERNPORT_INLINE void combine(Atomic<Operation> /*kind*/, volatile T* address, T* results, const T* operands,
                             const i32* mask) {
  if constexpr (!kIsFloat<T> && (__is_same(Operation, Add) || __is_same(Operation, Subtract))) {
    const T old = atomic_add(address, apply_in_turn<Operation, N>(T(0), results, operands, mask));
    for (int lane = 0; results != nullptr && lane < N; ++lane) results[lane] = Add::apply(results[lane], old);
  } else {
    for (T old = atomic_load(address);;) {
      const T updated = apply_in_turn<Operation, N>(old, results, operands, mask);
      const T seen = bits_of(updated) == bits_of(old) ? old : atomic_cmpxchg(address, old, updated);
      if (bits_of(seen) == bits_of(old)) return;
      old = seen;
    }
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

/// Does the operations of N lanes on one address as a single one. `results` and `mask` may be null.
template <int N, class Kind, class T>
KERNPORT_INLINE void combine_atomics(volatile T* address, T* results, const T* operands, const i32* mask) {
  detail::combine<N>(Kind(), address, results, operands, mask);
}

/// Where a lane that is switched off has its run.
KERNPORT_INLINE void* idle_run() {
  alignas(kRunBytes) static thread_local char bytes[kRunBytes];
  return bytes;
}

/// Reads `Length` values from each of N addresses, and transposes them: `tile[i * N + lane]` is `starts[lane][i]`.
template <int N, int Length, class T>
inline void load_runs(T* tile, void* const* starts) {
  using Runs = detail::Runs<Length, T>;
  if constexpr (Length == 1) {
#pragma GCC unroll 8
    for (int lane = 0; lane < N; ++lane) __builtin_memcpy(tile + lane, starts[lane], sizeof(T));
    return;
  }
#pragma GCC unroll 1
  for (int first = 0; first < N; first += Runs::kLanes) {
    Runs runs;
#pragma GCC unroll 16
    for (int i = 0; i < Runs::kLanes; ++i) __builtin_memcpy(runs.run(i), starts[first + i], Length * sizeof(T));
    detail::transpose<Runs::kSide / 2>(runs.rows);
#pragma GCC unroll 16
    for (int i = 0; i < Length; ++i) __builtin_memcpy(tile + i * N + first, &runs.rows[i], kRunBytes);
  }
}

template <int N, int Length, class T>
inline void store_runs(const T* tile, void* const* starts) {
  using Runs = detail::Runs<Length, T>;
  if constexpr (Length == 1) {
#pragma GCC unroll 8
    for (int lane = 0; lane < N; ++lane) __builtin_memcpy(starts[lane], tile + lane, sizeof(T));
    return;
  }
#pragma GCC unroll 1
  for (int first = 0; first < N; first += Runs::kLanes) {
    Runs runs;
#pragma GCC unroll 16
    for (int i = 0; i < Length; ++i) __builtin_memcpy(&runs.rows[i], tile + i * N + first, kRunBytes);
    detail::transpose<Runs::kSide / 2>(runs.rows);
#pragma GCC unroll 16
    for (int i = 0; i < Runs::kLanes; ++i) __builtin_memcpy(starts[first + i], runs.run(i), Length * sizeof(T));
  }
}

/// `lanes[i] = values[i * Stride]`. It also reads what lies between those.
template <int N, int Stride, class T>
KERNPORT_INLINE void load_strided(T* lanes, const void* values) {
  using Runs = detail::Runs<1, T>;
#pragma GCC unroll 8
  for (int first = 0; first < N; first += Runs::kLanes) {
    typename Runs::Vector picked = {};
    detail::pick_strided<Stride, 0>(picked, static_cast<const T*>(values) + first * Stride);
    __builtin_memcpy(lanes + first, &picked, sizeof picked);
  }
}

/// `values[i * Stride] = lanes[i]`. Plain stores beat a scatter, and other threads may own what lies between.
template <int N, int Stride, class T>
KERNPORT_INLINE void store_strided(const T* lanes, void* values) {
#pragma GCC unroll 16
  for (int lane = 0; lane < N; ++lane)
    __builtin_memcpy(static_cast<T*>(values) + lane * Stride, lanes + lane, sizeof(T));
}

}  // namespace kernport
