// What the compiler and the driver agree on.
#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

namespace kernport::hsa {

inline constexpr unsigned kMaxGroupSize = 1024;

/// Whether HSA devices have one of the CPU device's extensions or features.
constexpr bool supports(std::string_view feature) { return feature.find("image") == std::string_view::npos; }

/// Where a ROCm install would be.
inline std::string rocm_path() {
  const char* named = std::getenv("ROCM_PATH");
  return named != nullptr && *named != '\0' ? named : "/opt/rocm";
}

}  // namespace kernport::hsa
