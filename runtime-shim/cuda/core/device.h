// What the runtime needs of a device. Commands run in the order of the calls, which all come under one lock.
// Every function may throw Error.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "cuda/kernport_program.h"

namespace kernport::cuda {

inline constexpr size_t kAllocationAlignment = 256;

struct DeviceInfo {
  std::string name;
  size_t memory_bytes = 0;
  size_t shared_bytes = 0;
  size_t cache_bytes = 0;
  size_t max_threads = 0;
  unsigned processors = 0;
  unsigned clock_mhz = 0;
  bool has_coherent_allocations = false;  // which the host may use at any time, with no mapping
  bool reaches_host_memory = false;       // kernels can use any address of the process
};

struct Argument {
  enum class Kind { Value, Pointer, Shared };
  Kind kind = Kind::Value;
  const void* data = nullptr;        // the bytes of a value, or the pointer itself
  size_t size = 0;                   // of a value, of shared memory, or of the allocation
  const void* allocation = nullptr;  // that a pointer points into, if any
};

struct Dispatch {
  std::array<size_t, 3> grid;
  std::array<size_t, 3> block;
  std::vector<Argument> arguments;
  std::vector<void*> also_reachable;  // allocations that pointers in memory may point into
};

class DeviceKernel {
 public:
  virtual ~DeviceKernel() = default;
  virtual void launch(const Dispatch& dispatch) = 0;
};

/// A point in the sequence of commands.
class Marker {
 public:
  virtual ~Marker() = default;
  virtual bool is_reached() = 0;
  virtual void wait() = 0;
  /// When it was reached, on the device's clock.
  virtual int64_t nanoseconds() = 0;
};

class Device {
 public:
  virtual ~Device() = default;
  virtual const DeviceInfo& info() const = 0;

  /// Null if there is no room.
  virtual void* allocate(size_t size, bool coherent) = 0;
  /// No command may still be using it.
  virtual void release(void* allocation) = 0;
  /// Between these two calls the host may use an allocation that is not coherent, and commands may not.
  virtual void map(void* allocation, size_t size) = 0;
  virtual void unmap(void* allocation) = 0;

  /// Either side may be the host's memory. They do not overlap.
  virtual void copy(void* target, const void* source, size_t size) = 0;
  virtual void fill(void* target, unsigned char byte, size_t size) = 0;
  /// Does early the slow part of load(), which is left to report any failure.
  virtual void prepare(const Program& /*program*/) {}
  virtual std::unique_ptr<DeviceKernel> load(const Program& program, const std::string& kernel) = 0;
  virtual std::unique_ptr<Marker> mark() = 0;
  virtual void finish() = 0;
};

/// Defined by the one kind of device that the runtime is built with.
std::unique_ptr<Device> open_device();

}  // namespace kernport::cuda
