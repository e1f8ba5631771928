#pragma once

#include "rewriters/openmp/simd/shapes.h"

namespace kernport::openmp {

/// Gives a statement of its own to what cannot stand, or need not be repeated, in a lane loop: a load that all lanes
/// or all rows share, a volatile load, and a function that has a form for many lanes.
void isolate(ir::Module& module, ir::Function& kernel, const Gang& gang);

/// Whether `stmt` only sets a register to the result of a function that has a form for many lanes.
bool is_lanes_call(const ir::Stmt& stmt, const Shapes& shapes);

}  // namespace kernport::openmp
