#pragma once

#include "rewriters/openmp/version.h"

namespace kernport::openmp {

/// Keeps the kernel as it was written, and runs one work-item at a time. It takes any kernel and any launch.
/// A work-item that must wait for others saves its place and returns. Its variables are then in scratch memory.
Version lower_serially(ir::Module& module, const ir::Function& kernel);

}  // namespace kernport::openmp
