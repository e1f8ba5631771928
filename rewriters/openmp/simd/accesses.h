#pragma once

#include <functional>

#include "rewriters/openmp/simd/shapes.h"

namespace kernport::openmp {

/// Where there is no mask, a stride of up to this many values is best served by whole vectors and shuffles.
/// Compilers do that themselves only where there are no gaps.
inline constexpr int64_t kMostInterleaved = 4;

/// Whether the lanes' accesses to `place` are too far apart for vector loads and shuffles.
bool is_gather(const ir::ExprPtr& place, const Shapes& shapes);

/// Whether `place` is a gather of values that are smaller than any that vector units can gather.
bool is_narrow_gather(const ir::ExprPtr& place, const Shapes& shapes);

/// Visits the places in memory that `stmt` itself reads or stores to.
void for_each_access(const ir::Stmt& stmt, const Shapes& shapes,
                     const std::function<void(const ir::ExprPtr&, bool is_store)>& visitor);

/// Whether `stmt` is an atomic operation that all lanes do on one address.
bool is_combined_atomic(const ir::Stmt& stmt, const Shapes& shapes);

}  // namespace kernport::openmp
