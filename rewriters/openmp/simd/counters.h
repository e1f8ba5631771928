#pragma once

#include "rewriters/openmp/simd/gang.h"

namespace kernport::openmp {

/// A counter that is read after its loop varies, because lanes leave at different times. But those still in the loop
/// agree on it. This gives the loop a copy to index with, so that `while (a[i] == b[i]) ++i;` needs no gathers.
void copy_exit_counters(ir::Module& module, ir::Function& kernel, const Gang& gang);

}  // namespace kernport::openmp
