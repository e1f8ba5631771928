#pragma once

#include "rewriters/openmp/simd/shapes.h"

namespace kernport::openmp {

/// Makes the control flow around barriers the same for the whole group. Where the work-items may disagree, each keeps
/// a flag, the construct runs while any has it set, and the code between the barriers runs under it.
/// So a work-item that has returned counts as having reached every barrier.
void unify_group_flow(ir::Module& module, ir::Function& kernel, const Gang& gang);

/// Does the same for a gang and all its control flow, with masks. What remains divided is small enough to stand inside
/// a lane loop. Where code runs, at least one lane is on. Adds the masks to `shapes`, which must be of `kernel`.
void unify_gang_flow(ir::Module& module, ir::Function& kernel, Shapes& shapes);

}  // namespace kernport::openmp
