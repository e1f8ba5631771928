#include "runtime-shim/cuda/core/memory.h"

#include <algorithm>
#include <cstdlib>

#include "runtime-shim/cuda/core/error.h"

namespace kernport::cuda {
namespace {

using Kind = Allocation::Kind;
using Sharing = Allocation::Sharing;

/// Larger allocations come from the system, which clears them.
constexpr size_t kLargestCleared = size_t{1} << 20;

size_t distance(const void* from, const void* to) {
  return reinterpret_cast<size_t>(to) - reinterpret_cast<size_t>(from);
}

template <class Map>
auto* last_at_or_before(Map& map, const void* pointer) {
  const auto next = map.upper_bound(pointer);
  return next == map.begin() ? nullptr : &std::prev(next)->second;
}

}  // namespace

bool Allocation::holds(const void* pointer, size_t bytes) const {
  return distance(address, pointer) <= size && bytes <= size - distance(address, pointer);
}

char* Memory::allocate_on_device(size_t size, bool coherent) {
  void* address = size <= device_.info().memory_bytes ? device_.allocate(size, coherent) : nullptr;
  require(address != nullptr, cudaErrorMemoryAllocation);
  return static_cast<char*>(address);
}

Allocation& Memory::allocate(Kind kind, size_t size) {
  Allocation made{kind, Sharing::Direct, nullptr, size};
  if (!made.is_for_device() && !device_.info().has_coherent_allocations) {
    made.sharing = kind == Kind::Managed ? Sharing::Mapped : Sharing::Mirrored;
  }
  if (made.sharing == Sharing::Mirrored) {
    void* address = nullptr;
    require(posix_memalign(&address, kAllocationAlignment, size) == 0, cudaErrorMemoryAllocation);
    made.address = static_cast<char*>(address);
  } else {
    made.address = allocate_on_device(size, !made.is_for_device() && made.sharing == Sharing::Direct);
    // CUDA does not promise zeros, but a new process gets them, and programs have come to rely on it.
    if (size <= kLargestCleared) device_.fill(made.address, 0, size);
    if (made.sharing == Sharing::Mapped) device_.map(made.address, size);
    if (!made.is_for_device()) device_.finish();
  }
  if (kind != Kind::Pinned) device_bytes_ += size;
  return allocations_.insert_or_assign(made.address, made).first->second;
}

Allocation& Memory::adopt(Kind kind, void* address, size_t size) {
  char* start = static_cast<char*>(address);
  const Allocation* before_end = last_at_or_before(allocations_, start + size - 1);
  require(before_end == nullptr || before_end->address + before_end->size <= start,
          cudaErrorHostMemoryAlreadyRegistered);
  const Sharing sharing = device_.info().reaches_host_memory ? Sharing::Direct : Sharing::Mirrored;
  return allocations_.emplace(address, Allocation{kind, sharing, start, size}).first->second;
}

void Memory::release(Allocation& allocation) {
  const Allocation gone = allocation;
  lent_.erase(std::remove(lent_.begin(), lent_.end(), &allocation), lent_.end());
  allocations_.erase(gone.address);
  if (gone.mirror != nullptr) {
    mirrors_.erase(gone.mirror);
    device_.release(gone.mirror);
  }
  if (gone.kind == Kind::Registered || gone.kind == Kind::ManagedVariable) return;
  if (gone.kind != Kind::Pinned) device_bytes_ -= gone.size;
  if (gone.sharing == Sharing::Mirrored) return std::free(gone.address);
  if (gone.sharing == Sharing::Mapped && !gone.is_with_device) {
    device_.unmap(gone.address);
    device_.finish();
  }
  device_.release(gone.address);
}

void Memory::release_all() {
  while (!allocations_.empty()) release(allocations_.begin()->second);
}

Allocation* Memory::find(const void* pointer) {
  Allocation* allocation = last_at_or_before(allocations_, pointer);
  if (allocation == nullptr) return nullptr;
  // What follows memory of the host is other memory of the host.
  const bool is_hosts = allocation->kind == Kind::Registered || allocation->kind == Kind::ManagedVariable;
  return allocation->holds(pointer, is_hosts ? 1 : 0) ? allocation : nullptr;
}

void* Memory::device_address(Allocation& allocation, const void* pointer) {
  if (allocation.sharing != Sharing::Mirrored) return const_cast<void*>(pointer);
  if (allocation.mirror == nullptr) {
    allocation.mirror = allocate_on_device(allocation.size, false);
    mirrors_[allocation.mirror] = &allocation;
  }
  return allocation.mirror + distance(allocation.address, pointer);
}

void* Memory::host_address(const void* pointer) const {
  if (const auto* mirrored = last_at_or_before(mirrors_, pointer)) {
    const size_t offset = distance((*mirrored)->mirror, pointer);
    if (offset < (*mirrored)->size) return (*mirrored)->address + offset;
  }
  return const_cast<void*>(pointer);
}

void Memory::lend(Allocation& allocation) {
  if (allocation.sharing == Sharing::Direct || allocation.is_with_device) return;
  if (allocation.sharing == Sharing::Mapped) {
    device_.unmap(allocation.address);
  } else {
    device_.copy(device_address(allocation, allocation.address), allocation.address, allocation.size);
  }
  allocation.is_with_device = true;
  lent_.push_back(&allocation);
}

std::vector<void*> Memory::lend_all() {
  std::vector<void*> addresses;
  if (device_.info().reaches_host_memory) return addresses;
  for (auto& [address, allocation] : allocations_) {
    // Nothing can point into a mirror that does not exist yet.
    if (allocation.sharing == Sharing::Mirrored && allocation.mirror == nullptr) continue;
    lend(allocation);
    addresses.push_back(device_address(allocation, address));
  }
  return addresses;
}

void Memory::lend_if_mapped(Allocation* allocation) {
  if (allocation != nullptr && allocation->sharing == Sharing::Mapped) lend(*allocation);
}

void Memory::reclaim() {
  for (; !lent_.empty(); lent_.pop_back()) {
    Allocation& allocation = *lent_.back();
    if (allocation.sharing == Sharing::Mapped) {
      device_.map(allocation.address, allocation.size);
    } else {
      device_.copy(allocation.address, allocation.mirror, allocation.size);
    }
    allocation.is_with_device = false;
  }
}

bool Memory::has_lent_mirrors() const {
  return std::any_of(lent_.begin(), lent_.end(),
                     [](const Allocation* lent) { return lent->sharing == Sharing::Mirrored; });
}

}  // namespace kernport::cuda
