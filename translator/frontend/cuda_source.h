#pragma once

#include <string>
#include <vector>

namespace kernport {

/// What `__CUDA_ARCH__` is in device code.
inline constexpr int kCudaArch = 700;

/// One CUDA translation unit.
struct CudaUnit {
  std::string path;
  std::vector<std::string> options;  // as clang++ takes them: -I, -isystem, -include, -D, -U, -std=
  std::string header_folder;         // Kernport's CUDA headers
};

enum class CudaSide { Host, Device };

/// The command line of clang++, from the program's name to the file's, that parses one side of `unit`.
std::vector<std::string> cuda_command_line(const CudaUnit& unit, CudaSide side);

}  // namespace kernport
