#pragma once

#include <vector>

#include "translator/ir/walk.h"

namespace kernport::opencl {

/// `roots` and all that they call, each once and after its callees.
std::vector<ir::Function*> callees_first(const std::vector<ir::Function*>& roots);

/// Whether `test` holds for a statement of `function` or of anything that it calls.
bool reaches(const ir::Function& function, const ir::StmtTest& test);

}  // namespace kernport::opencl
