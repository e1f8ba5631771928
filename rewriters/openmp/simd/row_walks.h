#pragma once

#include "rewriters/openmp/simd/shapes.h"

namespace kernport::openmp {

/// Where each work-item walks along a row of its own, as in `sum += a[i * n + j] * x[j]`, a load is a gather. This
/// loads a cache line for each lane instead, transposes them, and runs the next trips on that tile.
/// `disjoint` is as for Origins. Returns whether the result relies on it.
bool tile_row_walks(ir::Module& module, ir::Function& kernel, const Gang& gang, bool disjoint);

/// Whether tile_row_walks() would change `loop`.
bool has_row_walk(const ir::Stmt& loop, const ir::Function& kernel, const Shapes& shapes, bool disjoint);

}  // namespace kernport::openmp
