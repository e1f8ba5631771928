#pragma once

#include <string>

#include "cuda/driver_types.h"

namespace kernport::cuda {

/// Becomes the result of the API call.
struct Error {
  cudaError_t code;
};

inline void require(bool condition, cudaError_t otherwise = cudaErrorInvalidValue) {
  if (!condition) throw Error{otherwise};
}

/// For faults that the program would not have had on CUDA, and so may not check for: also says why on standard error.
[[noreturn]] void fail_loudly(cudaError_t code, const std::string& reason);

/// What cudaGetLastError returns on this thread.
cudaError_t& last_error();

}  // namespace kernport::cuda
