#pragma once

#include <map>
#include <vector>

#include "translator/ir/module.h"

namespace kernport::opencl {

/// What the last parameters of a kernel point to: a Global variable, or null for the dynamic shared memory.
using HiddenVariables = std::map<const ir::Function*, std::vector<const ir::Variable*>>;

/// OpenCL has local variables only at the top of a kernel, and global ones on few devices. This passes both down as
/// pointers. A Constant variable stays one unless its address is taken, since no other pointer can hold that.
HiddenVariables add_hidden_parameters(ir::Module& module, const std::vector<ir::Function*>& kernels);

}  // namespace kernport::opencl
