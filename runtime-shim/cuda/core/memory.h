// The allocations of the process, and moving those that both sides use between the host and the device.
#pragma once

#include <map>

#include "runtime-shim/cuda/core/device.h"

namespace kernport::cuda {

struct Allocation {
  enum class Kind { Device, Variable, Managed, Pinned, Registered, ManagedVariable };
  /// How the host and kernels come to see the same bytes.
  enum class Sharing {
    Direct,    // they always do, or the host never looks
    Mapped,    // mapped for the host except from a launch to the next synchronisation
    Mirrored,  // the device has a copy, which is filled before a launch and read back after it
  };

  Kind kind;
  Sharing sharing;
  char* address;
  size_t size;
  char* mirror = nullptr;  // made when first needed
  bool is_with_device = false;

  bool is_for_device() const { return kind == Kind::Device || kind == Kind::Variable; }
  bool holds(const void* pointer, size_t bytes) const;
};

class Memory {
 public:
  explicit Memory(Device& device) : device_(device) {}

  /// Device, Variable, Managed or Pinned memory.
  Allocation& allocate(Allocation::Kind kind, size_t size);
  /// Makes memory of the host Registered or a ManagedVariable.
  Allocation& adopt(Allocation::Kind kind, void* address, size_t size);
  /// The device must be idle.
  void release(Allocation& allocation);
  void release_all();

  /// The allocation that `pointer` is in, or failing that, just past. Null for other memory.
  Allocation* find(const void* pointer);
  size_t device_bytes() const { return device_bytes_; }

  /// What a kernel calls the byte that the host calls `pointer`.
  void* device_address(Allocation& allocation, const void* pointer);
  /// The byte of the host that `pointer` stands for, if it is in a mirror; otherwise `pointer`.
  void* host_address(const void* pointer) const;

  /// Before a kernel that may use the allocation.
  void lend(Allocation& allocation);
  /// Lends every allocation, and returns their addresses on the device.
  std::vector<void*> lend_all();
  /// Before a copy or fill, which take a mirrored allocation as memory of the host.
  void lend_if_mapped(Allocation* allocation);
  /// Queues the commands that give everything back to the host.
  void reclaim();
  bool has_lent() const { return !lent_.empty(); }
  /// The host may write to such memory at any time, so it cannot wait for a synchronisation.
  bool has_lent_mirrors() const;

 private:
  char* allocate_on_device(size_t size, bool coherent);

  Device& device_;
  std::map<const void*, Allocation> allocations_;
  std::map<const void*, Allocation*> mirrors_;
  std::vector<Allocation*> lent_;
  size_t device_bytes_ = 0;
};

}  // namespace kernport::cuda
