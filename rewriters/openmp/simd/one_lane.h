#pragma once

#include <functional>

#include "rewriters/openmp/simd/shapes.h"

namespace kernport::openmp {

/// Marks the loops that each lane runs by itself, in scalar code: those that retry an atomic operation, and those
/// whose trips differ and are mostly gathers.
void choose_scalar_loops(ir::Function& kernel, const Gang& gang);

/// Whether the lanes' accesses to `place` are too far apart for vector loads and shuffles.
bool is_gather(const ir::ExprPtr& place, const Shapes& shapes);

/// Visits the places in memory that `stmt` itself reads or stores to.
void for_each_access(const ir::Stmt& stmt, const Shapes& shapes,
                     const std::function<void(const ir::ExprPtr&, bool is_store)>& visitor);

}  // namespace kernport::openmp
