// The ways in which a case gives data: fill, values, formula, random and file.
#pragma once

#include <functional>
#include <optional>

#include "harness/cases/data_type.h"
#include "harness/cases/expression.h"
#include "harness/support/files.h"

namespace kernport::harness {

struct Contents {
  /// Writes that many elements. Large data is not made until then.
  std::function<void(std::byte* start, size_t count)> write;
  /// Of elements, where the data has a length of its own.
  std::optional<size_t> count;
};

/// What `object`, a buffer or an expectation, gives. Nothing if it gives no data.
std::optional<Contents> read_contents(const Node& object, const DataType& type, const Evaluator& evaluator,
                                      const Path& folder);

/// The bytes of whole elements, from a number or from nested lists of them.
std::vector<std::byte> read_values(const Node& node, const DataType& type, const Evaluator& evaluator);

/// Output number `index`, from 0, of SplitMix64 with `seed` as its state.
constexpr uint64_t split_mix(uint64_t seed, uint64_t index) {
  uint64_t z = seed + (index + 1) * 0x9E3779B97F4A7C15;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
  return z ^ (z >> 31);
}

}  // namespace kernport::harness
