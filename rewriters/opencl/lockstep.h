#pragma once

#include <optional>

#include "translator/ir/module.h"

namespace kernport::opencl {

bool is_warp_operation(const ir::Stmt& stmt);

/// CUDA lets threads return before a barrier, and has warps. OpenCL promises neither. Where `kernel` relies on them,
/// this gives a version in which every work-item reaches every barrier, those that have left doing nothing in between,
/// and in which warp operations go through local memory. A kernel whose gotos prevent that gets an empty body.
/// Throws UnsupportedError.
std::optional<ir::Function> lockstep_version(ir::Module& module, const ir::Function& kernel);

}  // namespace kernport::opencl
