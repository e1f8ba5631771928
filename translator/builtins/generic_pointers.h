#pragma once

#include "translator/ir/module.h"

namespace kernport::builtins {

/// Rewrites the calls of to_global, to_local and to_private.
///
/// A CPU has one address space, so an address does not say where it came from. In a program that asks, and in no
/// other, each generic pointer carries its space in its top bits, which are cleared wherever it is used.
void expand_address_space_tests(ir::Module& module);

}  // namespace kernport::builtins
