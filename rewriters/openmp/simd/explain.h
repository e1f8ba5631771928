#pragma once

#include "rewriters/openmp/simd/shapes.h"
#include "rewriters/openmp/version.h"

namespace kernport::openmp {

/// Says what each loop, branch, access and call of the kernel's fast path becomes. For just before unify_gang_flow().
std::vector<Note> explain(const ir::Function& kernel, const Shapes& shapes);

std::string describe(const Gang& gang);

}  // namespace kernport::openmp
