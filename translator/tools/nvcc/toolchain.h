// The compilers that kernport-nvcc runs.
#pragma once

#include <stdexcept>

#include "harness/support/files.h"
#include "translator/frontend/cuda_source.h"
#include "translator/tools/nvcc/options.h"

namespace kernport::nvcc {

/// A tool failed, and has said why.
struct ToolFailure : std::exception {
  explicit ToolFailure(int status) : status(status) {}
  int status;
};

inline constexpr const char* kClang = KERNPORT_LLVM_BIN_DIR "/clang++";

inline Words operator+(Words left, const Words& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

/// The folder that holds bin/, lib/ and libexec/.
std::filesystem::path installation();
std::string cuda_header_folder();

/// `path` with those of the options that change what its source means.
CudaUnit cuda_unit(const std::string& path, const Options& options);

class Toolchain {
 public:
  explicit Toolchain(const Options& options) : options(options) {}

  /// Throws ToolFailure.
  void run(const Words& command) const;
  /// A new path that is removed at the end.
  std::string temporary(const std::string& name);

  const Options& options;

 private:
  harness::TemporaryFolder folder_;
  unsigned count_ = 0;
};

}  // namespace kernport::nvcc
