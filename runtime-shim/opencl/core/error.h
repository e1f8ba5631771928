#pragma once

#include <CL/cl.h>

#include <string>

namespace kernport::opencl {

/// Ends an entry point, or a running command, with one of the specification's error codes.
struct ApiError {
  cl_int code;
  std::string detail;  // set when the code alone would leave the user guessing
};

inline void require(bool condition, cl_int code) {
  if (!condition) throw ApiError{code};
}

/// The code for the exception that is being handled. Its detail, if any, goes to standard error.
cl_int current_error() noexcept;

}  // namespace kernport::opencl
