#pragma once

#include <map>
#include <optional>
#include <span>

#include "runtime-shim/opencl/core/device.h"

namespace kernport::opencl {

using Devices = std::vector<Device*>;

/// The devices that the application names, each once. Throws CL_INVALID_DEVICE for one that is not among `allowed`.
Devices choose_devices(std::span<const cl_device_id> handles, const Devices& allowed);

class Context : public Object<_cl_context, CL_INVALID_CONTEXT> {
 public:
  Context(Devices devices, std::vector<cl_context_properties> properties);

  /// Whether any device has it.
  bool has(std::string_view extension_or_feature) const;

  /// Shared virtual memory. Null when memory has run out.
  void* allocate_shared(size_t bytes, size_t alignment);
  void free_shared(void* pointer);
  /// The shared allocation that `pointer` is in.
  std::optional<std::span<char>> find_shared(const void* pointer) const;
  /// Whether `bytes` from `pointer` on end within its shared allocation. Nothing if it is in none.
  std::optional<bool> is_within_shared(const void* pointer, size_t bytes) const;

  /// The size of the largest shared allocation so far.
  size_t largest_shared_bytes() const { return largest_shared_bytes_; }

  const Devices devices;
  /// Where memory comes from. The CPU reaches any device's memory, so it is the last choice.
  Device& allocator;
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
