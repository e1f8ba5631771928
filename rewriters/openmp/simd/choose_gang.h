#pragma once

#include <optional>

#include "kernport/abi.h"
#include "rewriters/openmp/simd/gang.h"

namespace kernport::openmp {

/// Puts the lanes along the dimension that needs the fewest gathers, and makes the gang as large as the registers
/// allow. There is none for a kernel with sub-group operations if its rows and its sub-groups do not line up.
std::optional<Gang> choose_gang(const ir::Function& kernel, const Facts& facts, size_t vector_bits);

}  // namespace kernport::openmp
