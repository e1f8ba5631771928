#pragma once

#include "rewriters/openmp/simd/whole_gang.h"

namespace kernport::openmp {

/// An index such as `clamp(x, 0, w - 1)`, `i % width` or `id ^ gap` is Linear in most gangs. This tests for that, and
/// gives the code after it a version whose accesses are contiguous. Returns whether it found any.
bool speculate_indices(ir::Module& module, ir::Function& kernel, const Gang& gang, Budget& budget);

}  // namespace kernport::openmp
