#pragma once

#include "rewriters/openmp/simd/whole_gang.h"

namespace kernport::openmp {

/// Tests a guard on the ids, such as `i < n`, once for the gang. Gangs that pass whole run a version with no mask,
/// those that fail whole skip it, and the rest run the general version. A grid-stride loop is split likewise.
void version_guards(ir::Module& module, ir::Function& kernel, const Gang& gang, Budget& budget);

}  // namespace kernport::openmp
