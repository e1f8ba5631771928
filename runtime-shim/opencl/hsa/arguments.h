#pragma once

#include "rewriters/hsa/code_object.h"
#include "runtime-shim/opencl/core/device.h"
#include "runtime-shim/opencl/hsa/runtime.h"

namespace kernport::opencl {

/// Pins the buffers of a launch that are in the application's own memory, for as long as it lives.
class PinnedBuffers {
 public:
  PinnedBuffers(HsaRuntime& runtime, const std::vector<BufferSpan>& buffers);

  /// The GPU's address for `pointer`.
  const char* translate(const char* pointer) const;

 private:
  struct Pin {
    const char* start;
    const char* end;
    std::shared_ptr<char> on_gpu;
  };

  std::unique_lock<std::mutex> turn_;
  std::vector<Pin> pins_;
};

/// Writes the arguments of `dispatch`, and the hidden ones, to `target`. Returns the local memory that a group needs.
size_t write_arguments(const hsa::KernelMetadata& kernel, const Dispatch& dispatch, const PinnedBuffers& pinned,
                       const char* print_buffer, char* target);

}  // namespace kernport::opencl
