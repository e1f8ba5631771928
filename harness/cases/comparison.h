#pragma once

#include <optional>
#include <string>

#include "harness/cases/data_type.h"

namespace kernport::harness {

inline constexpr std::byte kPoison{0xCD};

bool is_poison(const std::byte* place, size_t size);

struct Tolerance {
  double absolute = 0;
  double relative = 0;
  double ulp = 0;
  double absolute_for_integers = 0;
  double outliers = 0;  // the fraction of scalars that may be wrong
  bool any_order = false;
};

/// Nothing if `count` elements agree. Otherwise the first wrong scalar of the buffer `name`, with both values.
std::optional<std::string> find_difference(const std::string& name, const DataType& type, size_t count,
                                           const std::byte* actual, const std::byte* expected,
                                           const Tolerance& tolerance);

/// Nothing if the texts are equal. Otherwise the first line that differs.
std::optional<std::string> find_difference(const std::string& actual, const std::string& expected);

}  // namespace kernport::harness
