#pragma once

#include "translator/ir/module.h"

namespace kernport {

/// Turns `if (x < 0) x = 0;` into `x = x < 0 ? 0 : x`, so that each value of `x` can have a variable of its own.
void branches_to_selects(ir::Function& function);

}  // namespace kernport
