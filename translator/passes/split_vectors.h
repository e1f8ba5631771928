#pragma once

#include "translator/ir/module.h"

namespace kernport {

/// Turns every operation on vectors into one per component. Afterwards a vector value is a Construct of scalars,
/// and a vector place is only declared, indexed, swizzled by one component or has its address taken.
/// Every built-in that remains in the function works component by component.
void split_vectors(ir::Module& module, ir::Function& function);

}  // namespace kernport
