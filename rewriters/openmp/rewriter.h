#pragma once

#include <array>
#include <optional>
#include <string>

#include "kernport/abi.h"
#include "translator/ir/module.h"

namespace kernport::openmp {

enum class Lowering {
  Simd,  // falls back to Serial for a kernel that it cannot take
  Serial,
};

/// C++ for one version of one kernel, which exports `extern "C" const KernelCode kernport_kernel`.
/// It assumes as few of `facts` as it gains from, and starts no threads. Throws SourceError.
std::string write_loadable(ir::Module module, const std::string& kernel, const Facts& facts, Lowering lowering);

/// Throws the SourceError that writing any kernel of `module` would.
void check_supported(ir::Module module);

}  // namespace kernport::openmp
