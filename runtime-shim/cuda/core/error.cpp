#include "runtime-shim/cuda/core/error.h"

#include <cstdio>

namespace kernport::cuda {

void fail_loudly(cudaError_t code, const std::string& reason) {
  // A launch in a loop would repeat it for ever.
  static std::string& previous = *new std::string;
  if (reason != previous) std::fprintf(stderr, "kernport: error: %s\n", reason.c_str());
  previous = reason;
  throw Error{code};
}

cudaError_t& last_error() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

}  // namespace kernport::cuda
