#include "runtime-shim/opencl/core/context.h"

namespace kernport::opencl {

void* Context::allocate_shared(size_t bytes, size_t alignment) {
  size_t room = bytes + (alignment > kBufferAlignment ? alignment : 0);
  std::shared_ptr<char> storage = device.allocate(room);
  void* start = storage.get();
  if (start == nullptr || !std::align(alignment, bytes, start, room)) return nullptr;
  const std::lock_guard lock(mutex_);
  if (bytes > largest_shared_bytes_) largest_shared_bytes_ = bytes;
  shared_[start] = {std::move(storage), {static_cast<char*>(start), bytes}};
  return start;
}

void Context::free_shared(void* pointer) {
  const std::lock_guard lock(mutex_);
  shared_.erase(pointer);
}

std::optional<std::span<char>> Context::find_shared(const void* pointer) const {
  const std::lock_guard lock(mutex_);
  const auto after = shared_.upper_bound(pointer);
  if (after == shared_.begin()) return std::nullopt;
  const std::span<char> bytes = std::prev(after)->second.bytes;
  if (pointer >= bytes.data() + bytes.size()) return std::nullopt;
  return bytes;
}

}  // namespace kernport::opencl
