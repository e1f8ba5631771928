#pragma once

#include <cstddef>

namespace kernport::ir {

constexpr size_t round_up(size_t value, size_t multiple) { return (value + multiple - 1) / multiple * multiple; }

}  // namespace kernport::ir
