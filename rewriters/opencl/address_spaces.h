#pragma once

#include <vector>

#include "translator/ir/module.h"

namespace kernport::opencl {

/// Copies of `kernels` in which each pointer has the address space that it points to, or is Generic if that varies.
/// A function, or a record, gets one copy for each way that it is used. The pointer parameters of a kernel are Global
/// unless they are Local, and its code has no Global variables and no Local ones outside itself.
/// Throws UnsupportedError.
std::vector<ir::Function*> infer_address_spaces(ir::Module& module, const std::vector<ir::Function*>& kernels);

}  // namespace kernport::opencl
