// Asks the cache, and then the compiler. That is a child process, which keeps LLVM out of the application's.
#pragma once

#include <string>

#include "runtime-shim/opencl/compiler/file.h"
#include "runtime-shim/opencl/compiler/protocol.h"

namespace kernport::opencl {

/// Throws std::runtime_error if the compiler crashes or cannot start.
BuildReply build_program(const BuildRequest& request);

/// Throws std::runtime_error, with the compiler's message.
std::string compile_for_hsa(const HsaRequest& request);

/// The folder that holds Kernport's lib and libexec.
std::string install_prefix();

/// One version of a kernel, in this process.
class LoadedCode {
 public:
  /// `machine` tells apart the processors that may share a cache. Throws std::runtime_error.
  LoadedCode(const CodeRequest& request, const std::string& machine);
  LoadedCode(const LoadedCode&) = delete;
  LoadedCode& operator=(const LoadedCode&) = delete;
  ~LoadedCode();

  const KernelCode& code() const { return *code_; }

 private:
  File memory_file_;  // where the cache cannot hold the code; open, since its number is the library's name
  void* library_ = nullptr;
  const KernelCode* code_ = nullptr;
};

}  // namespace kernport::opencl
