#pragma once

#include "rewriters/openmp/simd/shapes.h"

namespace kernport::openmp {

/// Where each work-item accesses several neighbouring values, such as the parts of a vector or a record, each would be
/// a gather. This makes them one wider integer, or one run that is transposed to or from a tile.
/// `disjoint` is as for Origins. Returns whether the result relies on it.
bool merge_neighbours(ir::Module& module, ir::Function& kernel, const Gang& gang, bool disjoint);

/// Part `position` of the integer `word`, whose parts have `type`.
ir::ExprPtr part_of_word(const ir::ExprPtr& word, ir::TypePtr type, const ir::ExprPtr& position);

}  // namespace kernport::openmp
