#include "runtime-shim/opencl/core/error.h"

#include <cstdio>
#include <new>
#include <stdexcept>

namespace kernport::opencl {

cl_int current_error() noexcept {
  try {
    throw;
  } catch (const ApiError& error) {
    if (!error.detail.empty()) std::fprintf(stderr, "kernport: %s\n", error.detail.c_str());
    return error.code;
  } catch (const std::bad_alloc&) {
    return CL_OUT_OF_HOST_MEMORY;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kernport: %s\n", error.what());
    return CL_OUT_OF_RESOURCES;
  }
}

}  // namespace kernport::opencl
