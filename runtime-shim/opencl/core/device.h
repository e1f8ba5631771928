// What the driver needs from a device. Its memory is addressable by the host, so transfers are plain copies.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kernport/launch.h"
#include "runtime-shim/opencl/compiler/protocol.h"
#include "runtime-shim/opencl/core/object.h"

namespace kernport::opencl {

/// The alignment of every buffer: the size of the largest built-in type.
inline constexpr size_t kBufferAlignment = 128;
inline constexpr size_t kPreferredGroupMultiple = 64;

/// Storage for values of any type.
struct alignas(kBufferAlignment) Block {
  char bytes[kBufferAlignment];
};

struct DeviceProperties {
  std::string name;
  cl_device_type type = CL_DEVICE_TYPE_CPU;
  cl_uint compute_units = 1;
  cl_uint clock_mhz = 0;
  cl_uint vector_bytes = 16;
  cl_uint cache_line_bytes = 64;
  size_t cache_bytes = 0;
  size_t memory_bytes = 0;
  size_t max_allocation_bytes = 0;
  size_t local_memory_bytes = 0;
  size_t max_group_size = 1;
  std::vector<std::string_view> extensions;
  std::vector<std::string_view> features;  // of OpenCL C 3.0

  bool has(std::string_view extension_or_feature) const;
};

/// What a command does. It runs on any thread, under no lock, and fails by throwing.
struct Work {
  std::function<void()> run;
  bool is_brief = true;  // handing it to another thread would cost more than it gains
};

/// One launch of a kernel. It keeps alive all that it points to.
struct Dispatch {
  Dispatch() = default;
  Dispatch(const Dispatch&) = delete;
  Dispatch& operator=(const Dispatch&) = delete;
  virtual ~Dispatch() = default;

  Range range;
  std::vector<void*> arguments;  // as in Launch
  std::vector<BufferSpan> buffers;
  size_t largest_shared_bytes = 0;   // of an allocation that a pointer stored in memory may lead to
  bool has_unknown_buffers = false;  // some pointer argument is in no allocation of the driver's
};

/// A linked program on a device. Any threads may call it at once.
class DeviceProgram {
 public:
  virtual ~DeviceProgram() = default;
  /// Called by the thread that enqueues. `kernel` indexes LinkedProgram::kernels. The work may outlive this object.
  virtual Work prepare(size_t kernel, std::shared_ptr<const Dispatch> dispatch) = 0;
};

/// Lives as long as the process. Any threads may call it at once.
class Device : public Object<_cl_device_id, CL_INVALID_DEVICE> {
 public:
  virtual const DeviceProperties& properties() const = 0;
  /// Aligned to kBufferAlignment. Null when memory has run out.
  virtual std::shared_ptr<char> allocate(size_t bytes) = 0;
  virtual void copy(void* target, const void* source, size_t bytes) = 0;
  virtual std::unique_ptr<DeviceProgram> load(std::shared_ptr<const LinkedProgram> program) = 0;
};

inline bool DeviceProperties::has(std::string_view extension_or_feature) const {
  for (const auto* names : {&extensions, &features}) {
    for (const std::string_view entry : *names) {
      if (entry == extension_or_feature) return true;
    }
  }
  return false;
}

}  // namespace kernport::opencl
