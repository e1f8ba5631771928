#pragma once

#include "rewriters/openmp/simd/gang.h"

namespace kernport::openmp {

/// Gives every work-item query a constant dimension from 0 to 2.
void resolve_dimensions(ir::Function& kernel);

/// Replaces the queries whose answer follows from the size of the group.
void fold_queries(ir::Function& kernel, const Gang& gang);

}  // namespace kernport::openmp
