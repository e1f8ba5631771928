// OpenCL C to an AMDGPU code object, through Clang, LLVM and ROCm's device libraries.
#pragma once

#include <map>

#include "rewriters/hsa/features.h"
#include "translator/frontend/opencl_reader.h"

namespace kernport::hsa {

struct Target {
  std::string gpu;                          // as in "gfx1030"
  unsigned wave_size = 0;                   // 32, 64, or 0 for the GPU's usual one
  unsigned max_group_size = kMaxGroupSize;  // of kernels that do not state their own
};

struct Output {
  std::string code_object;
  std::map<std::string, unsigned> waves_per_simd;  // how many of each kernel's fit at once
  std::string listing;
};

enum class Listing { None, Assembly, Llvm };

/// Compiles and links `units`. Throws SourceError, or std::runtime_error if the target cannot be had.
Output compile(std::span<const SourceUnit> units, const Target& target, std::string& warnings,
               Listing listing = Listing::None);

/// What each kernel needs of the GPU.
std::string explain_as_text(const Output& output);
std::string explain_as_json(const Output& output);

}  // namespace kernport::hsa
