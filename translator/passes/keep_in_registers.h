#pragma once

#include "translator/ir/module.h"

namespace kernport {

/// Holds in a register, for the length of a loop, a place that every trip accesses, as in `c[i] += a[k] * b[k]`.
/// `disjoint` says that buffer arguments overlap only if both are const. All calls are inlined, and the only jump is
/// Break. Returns whether the result relies on `disjoint`.
bool keep_in_registers(ir::Module& module, ir::Function& kernel, bool disjoint);

}  // namespace kernport
