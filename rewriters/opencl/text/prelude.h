#pragma once

#include <set>
#include <string>
#include <string_view>

namespace kernport::opencl {

/// The preprocessor's test for a device on which warps and early returns work as in CUDA.
inline constexpr std::string_view kHasWarps = "defined(__KERNPORT__) || defined(__NV_CL_C_VERSION)";

/// The extensions and the `cuda_` functions that code which calls `builtins` needs.
std::string prelude(const std::set<std::string_view>& builtins);

}  // namespace kernport::opencl
