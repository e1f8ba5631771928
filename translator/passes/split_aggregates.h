#pragma once

#include "translator/ir/module.h"

namespace kernport {

/// Turns each copy or initialization of a vector, record or array into assignments of scalars, or a loop of them.
void split_copies(ir::Module& module, ir::Function& function);

/// Replaces a private aggregate with scalars if all its indices are constant, and otherwise with a flat array of
/// scalars if all its parts have one size. One whose address escapes, or whose parts overlap unevenly, stays.
/// Needs split_copies(). Returns whether anything changed.
bool split_aggregates(ir::Module& module, ir::Function& function);

}  // namespace kernport
