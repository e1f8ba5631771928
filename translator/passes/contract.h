#pragma once

#include "translator/ir/module.h"

namespace kernport {

/// Turns `a * b + c` into the built-in `mad` where the source permits, choosing the product as Clang does.
/// C++ compilers each contract in their own way, so the output is built with contraction off.
void contract(ir::Function& function);

}  // namespace kernport
