// An arithmetic instruction is a lambda, whose signature gives the types of its operands.
#pragma once

#include <cstring>
#include <type_traits>
#include <utility>

#include "harness/hsa-sim/wave.h"

namespace kernport::sim {

using f16 = _Float16;

/// A result together with a carry, or a new value for SCC.
template <class T>
struct Flagged {
  T value;
  bool flag;
};

/// An integer result before it is wrapped to a T, or saturated if the instruction says `clamp`.
template <class T>
struct Exact {
  i64 value;
};

struct Formula {
  u64 (*compute)(const u64* sources, bool& flag) = nullptr;
  std::vector<Type> sources;
  Type result;
  bool is_flagged = false;
  bool is_exact = false;
};

template <class T>
constexpr Type kTypeOf = {std::is_same_v<T, bool> ? 1 : sizeof(T) * 8, !std::is_integral_v<T>, std::is_signed_v<T>};

template <class T>
T from_bits(u64 bits) {
  T value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

template <class T>
u64 to_bits(T value) {
  u64 bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  return bits;
}

namespace detail {

template <class T>
struct Result {
  static Formula describe() { return {.result = kTypeOf<T>}; }
  static u64 pack(T value, bool&) { return to_bits(value); }
};

template <class T>
struct Result<Flagged<T>> {
  static Formula describe() { return {.result = kTypeOf<T>, .is_flagged = true}; }
  static u64 pack(Flagged<T> result, bool& flag) {
    flag = result.flag;
    return to_bits(result.value);
  }
};

template <class T>
struct Result<Exact<T>> {
  static Formula describe() { return {.result = kTypeOf<T>, .is_exact = true}; }
  static u64 pack(Exact<T> result, bool&) { return result.value; }
};

template <class Lambda, class R, class... Sources, size_t... I>
u64 apply(const u64* sources, bool& flag, std::index_sequence<I...>) {
  return Result<R>::pack(Lambda()(from_bits<Sources>(sources[I])...), flag);
}

template <class Lambda, class R, class... Sources>
Formula formula_of(R (Lambda::*)(Sources...) const) {
  Formula formula = Result<R>::describe();
  formula.sources = {kTypeOf<Sources>...};
  formula.compute = [](const u64* sources, bool& flag) {
    return apply<Lambda, R, Sources...>(sources, flag, std::index_sequence_for<Sources...>());
  };
  return formula;
}

}  // namespace detail

template <class Lambda>
Formula formula_of(Lambda) {
  return detail::formula_of(&Lambda::operator());
}

// What the scalar and the vector unit both compute.

/// The bits of a comparison's condition.
enum Relation : u32 { kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8 };

template <class A, class B = A>
Formula relation() {
  return formula_of([](A a, B b) -> u32 { return a < b ? kLess : a == b ? kEqual : a > b ? kGreater : kUnordered; });
}

constexpr u64 low_bits(unsigned count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }
constexpr i64 extend_sign(u64 bits, unsigned width) { return static_cast<i64>(bits << (64 - width)) >> (64 - width); }

template <class T>
T extract_bits(T value, unsigned shift, unsigned width) {
  if (width == 0) return 0;
  const u64 bits = static_cast<u64>(value >> shift) & low_bits(width);
  return std::is_signed_v<T> && width < 64 ? extend_sign(bits, width) : bits;
}

template <class T>
T reverse_bits(T value) {
  T reversed = 0;
  for (size_t i = 0; i < sizeof(T) * 8; ++i, value >>= 1) reversed = reversed << 1 | (value & 1);
  return reversed;
}

template <class T>
i32 first_one_from_top(T value) {
  return value == 0 ? -1 : std::countl_zero(value);
}

template <class T>
i32 first_one_from_bottom(T value) {
  return value == 0 ? -1 : std::countr_zero(value);
}

inline Flagged<u32> with_carry(u64 wide) { return {static_cast<u32>(wide), wide >> 32 != 0}; }

}  // namespace kernport::sim
