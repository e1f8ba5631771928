#pragma once

#include <initializer_list>

#include "harness/cases/contents.h"

namespace kernport::harness::fuzz {

/// Random choices that are the same everywhere. Two throws must not be operands of one C++ expression, since their
/// order would then depend on the compiler.
class Dice {
 public:
  explicit Dice(uint64_t seed) : seed_(split_mix(seed, 0)) {}

  uint32_t bits() { return split_mix(seed_, thrown_++) >> 32; }
  /// From `low` to `high`, both included.
  int between(int low, int high) { return low + static_cast<int>(bits() % (high - low + 1)); }
  bool chance(int percent) { return between(1, 100) <= percent; }

  template <class Range>
  auto pick(const Range& choices) {
    return std::data(choices)[bits() % std::size(choices)];
  }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return pick<std::initializer_list<T>>(choices);
  }

 private:
  uint64_t seed_;
  uint64_t thrown_ = 0;
};

}  // namespace kernport::harness::fuzz
