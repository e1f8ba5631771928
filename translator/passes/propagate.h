#pragma once

#include "translator/ir/module.h"

namespace kernport {

/// Replaces fixed registers that hold an integer constant, another fixed register or the address of a variable with
/// that value. `add(&x)`, once inlined, then names `x` itself. Returns whether anything changed.
bool propagate(ir::Module& module, ir::Function& function);

}  // namespace kernport
