#pragma once

#include <functional>

#include "translator/ir/module.h"

namespace kernport {

/// Replaces the calls of the functions that `wanted` picks, at any depth, with their bodies.
void inline_calls(ir::Module& module, ir::Function& function, const std::function<bool(const ir::Function&)>& wanted);

/// The node count that `function` would have with every call inlined.
size_t inlined_size(const ir::Function& function);

}  // namespace kernport
