#pragma once

#include "translator/ir/module.h"

namespace kernport {

/// Makes each Return assign its value to `result`, if there is one, and go to the label `end` after `body`.
void replace_returns(ir::Block& body, const ir::ExprPtr& result, std::string_view end);

/// Rewrites Return, Switch, Continue and forward Gotos as Ifs, flags and Break. The function returns no value.
/// A Goto that goes backwards or into a block stays.
void remove_jumps(ir::Module& module, ir::Function& function);

/// Moves the declarations at every depth of `block` to the end of `declarations`, leaving assignments.
void hoist_all_declarations(ir::Block& block, ir::Block& declarations);

}  // namespace kernport
