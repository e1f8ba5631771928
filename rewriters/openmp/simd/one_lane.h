#pragma once

#include "rewriters/openmp/simd/shapes.h"

namespace kernport::openmp {

/// Marks the loops that each lane runs by itself, in scalar code: those that retry an atomic operation, and those
/// that are mostly gathers along a row that cannot be tiled. `disjoint` is as for Origins.
void choose_scalar_loops(ir::Function& kernel, const Gang& gang, bool disjoint);

}  // namespace kernport::openmp
