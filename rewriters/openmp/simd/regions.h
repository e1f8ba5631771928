#pragma once

#include "rewriters/openmp/simd/gang.h"

namespace kernport::openmp {

/// Cuts the kernel at its barriers into Scopes that each gang runs in turn, under a test that its lanes exist.
/// A variable that crosses a cut is computed again, if that is cheap, or else kept for each gang.
/// The control flow around barriers is the same for the whole group. A gang that is the whole group needs no cuts.
void form_regions(ir::Module& module, ir::Function& kernel, const Gang& gang);

}  // namespace kernport::openmp
