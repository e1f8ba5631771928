#pragma once

#include <map>
#include <optional>
#include <span>

#include "runtime-shim/opencl/core/device.h"

namespace kernport::opencl {

/// A context has one device.
class Context : public Object<_cl_context, CL_INVALID_CONTEXT> {
 public:
  Context(Device& device, std::vector<cl_context_properties> properties)
      : device(device), properties(std::move(properties)) {}

  /// Shared virtual memory. Null when memory has run out.
  void* allocate_shared(size_t bytes, size_t alignment);
  void free_shared(void* pointer);
  /// The shared allocation that `pointer` is in.
  std::optional<std::span<char>> find_shared(const void* pointer) const;

  /// The size of the largest shared allocation so far.
  size_t largest_shared_bytes() const { return largest_shared_bytes_; }

  Device& device;
  const std::vector<cl_context_properties> properties;

 private:
  struct SharedAllocation {
    std::shared_ptr<char> storage;
    std::span<char> bytes;
  };

  std::atomic<size_t> largest_shared_bytes_ = 0;
  mutable std::mutex mutex_;
  std::map<const void*, SharedAllocation> shared_;
};

}  // namespace kernport::opencl
