#pragma once

#include "translator/ir/module.h"

namespace kernport {

/// Rewrites Switch, Continue and forward Gotos as Ifs, flags and Break. The function has no Return.
/// A Goto that goes backwards or into a block stays.
void remove_jumps(ir::Module& module, ir::Function& function);

/// Moves the declarations at every depth of `block` to the end of `declarations`, leaving assignments.
void hoist_all_declarations(ir::Block& block, ir::Block& declarations);

}  // namespace kernport
