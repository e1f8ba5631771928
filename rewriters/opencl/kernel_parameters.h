#pragma once

#include "translator/ir/module.h"

namespace kernport::opencl {

/// OpenCL 1.2, and NVIDIA's OpenCL still, lets no parameter of a kernel be a record with pointers in it, or a pointer
/// to a pointer. This passes the same bytes as a record of integers or a `void*`, and converts them in the kernel.
void hide_pointers_in_parameters(ir::Module& module, ir::Function& kernel);

}  // namespace kernport::opencl
