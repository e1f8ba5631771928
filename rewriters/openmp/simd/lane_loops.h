#pragma once

#include "rewriters/openmp/simd/shapes.h"
#include "rewriters/openmp/version.h"

namespace kernport::openmp {

/// Turns `version.function`, the code of one work-item after unify_gang_flow(), into the code of a group: loops over
/// gangs and rows, and innermost the loops over lanes. What all lanes share stays outside those.
void write_lane_loops(ir::Module& module, Version& version, const Shapes& shapes);

}  // namespace kernport::openmp
