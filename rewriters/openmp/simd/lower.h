#pragma once

#include <variant>

#include "rewriters/openmp/rewriter.h"
#include "rewriters/openmp/version.h"

namespace kernport::openmp {

/// The SIMD version of `kernel`, which assumes some of `facts`, or the reason why there is none.
std::variant<Version, Note> lower_to_lanes(ir::Module& module, const ir::Function& kernel, const Facts& facts,
                                           const LoweringOptions& options);

}  // namespace kernport::openmp
