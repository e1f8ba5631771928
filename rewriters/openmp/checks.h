#pragma once

#include "rewriters/openmp/version.h"

namespace kernport::openmp {

/// The serial version of `kernel` that reports each access and barrier to a Checker (kernport/check.h).
/// After the kernel's arguments it takes the size of each `local` pointer's memory, and then the Checker.
Version lower_with_checks(ir::Module& module, const ir::Function& kernel);

}  // namespace kernport::openmp
