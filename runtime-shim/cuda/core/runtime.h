// The state of the process, and what every API call does on its way in and out.
#pragma once

#include <mutex>
#include <type_traits>

#include "cuda/cuda_runtime_api.h"
#include "runtime-shim/cuda/core/context.h"
#include "runtime-shim/cuda/core/error.h"

namespace kernport::cuda {

class Runtime {
 public:
  /// It is never destroyed, since the destructors of the program's globals call the API.
  static Runtime& instance();

  Device& device();
  Context& context();
  void reset() { context_.reset(); }

  std::mutex mutex;
  Registry registry;

 private:
  std::unique_ptr<Device> device_;
  std::unique_ptr<Context> context_;
};

/// Runs `body`, which takes the Context or, if it works without one, the Runtime. Records and returns its error.
template <class Body>
cudaError_t api_call(Body body) {
  Runtime& runtime = Runtime::instance();
  const std::lock_guard lock(runtime.mutex);
  try {
    if constexpr (std::is_invocable_v<Body, Context&>) {
      body(runtime.context());
    } else {
      body(runtime);
    }
    return cudaSuccess;
  } catch (const Error& error) {
    return error.code == cudaErrorNotReady ? error.code : last_error() = error.code;
  } catch (const std::bad_alloc&) {
    return last_error() = cudaErrorMemoryAllocation;
  }
}

/// The place for one of a call's results.
template <class T>
T& result(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

/// There is one device.
inline void check_ordinal(int device) { require(device == 0, cudaErrorInvalidDevice); }

/// What cudaGetDeviceProperties says, and launches are checked against.
cudaDeviceProp properties_of(const DeviceInfo& info);

}  // namespace kernport::cuda
