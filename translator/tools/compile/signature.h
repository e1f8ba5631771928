#pragma once

#include "runtime-shim/opencl/compiler/protocol.h"
#include "translator/ir/module.h"

namespace kernport::opencl {

/// Fills in what the driver needs to know of `module` and its kernels.
void describe(const ir::Module& module, LinkedProgram& program);

}  // namespace kernport::opencl
