#pragma once

#include <optional>
#include <string>
#include <vector>

#include "translator/ir/module.h"

namespace kernport::opencl {

struct KernelVersions {
  ir::Function* native;
  std::optional<ir::Function> lockstep;
};

struct File {
  std::string text;
  std::vector<std::string> kernel_names;
};

/// The OpenCL C for `kernels` and all that they need.
File print_file(const std::vector<KernelVersions>& kernels, bool line_directives);

}  // namespace kernport::opencl
