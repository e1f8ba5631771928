#pragma once

#include "rewriters/openmp/simd/gang.h"

namespace kernport::openmp {

/// Gives every work-item query a constant dimension from 0 to 2.
void resolve_dimensions(ir::Function& kernel);

/// Whether the work-items of a group work together, through barriers, sub-groups or local memory.
bool cooperates(const ir::Function& kernel);

/// Whether the kernel can tell how its work-items are grouped. If not, any grouping gives the same result.
bool sees_groups(const ir::Function& kernel);

/// Answers the queries about groups of the size `local` from the global ids, so that a kernel which does not cooperate
/// no longer sees them.
void hide_groups(ir::Function& kernel, const size_t (&local)[3]);

/// Replaces the queries whose answer follows from the size of the group.
void fold_queries(ir::Function& kernel, const Gang& gang);

}  // namespace kernport::openmp
