#include "runtime-shim/opencl/core/context.h"

#include <algorithm>

namespace kernport::opencl {
namespace {

Device& choose_allocator(const Devices& devices) {
  for (Device* device : devices) {
    if (device->properties().type != CL_DEVICE_TYPE_CPU) return *device;
  }
  return *devices.front();
}

}  // namespace

Devices choose_devices(std::span<const cl_device_id> handles, const Devices& allowed) {
  Devices chosen;
  for (cl_device_id handle : handles) {
    Device* device = &from<Device>(handle);
    require(std::ranges::count(allowed, device) != 0, CL_INVALID_DEVICE);
    if (std::ranges::count(chosen, device) == 0) chosen.push_back(device);
  }
  return chosen;
}

Context::Context(Devices devices, std::vector<cl_context_properties> properties)
    : devices(std::move(devices)), allocator(choose_allocator(this->devices)), properties(std::move(properties)) {}

bool Context::has(std::string_view extension_or_feature) const {
  return std::ranges::any_of(devices,
                             [&](const Device* device) { return device->properties().has(extension_or_feature); });
}

void* Context::allocate_shared(size_t bytes, size_t alignment) {
  size_t room = bytes + (alignment > kBufferAlignment ? alignment : 0);
  std::shared_ptr<char> storage = allocator.allocate(room);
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

std::optional<bool> Context::is_within_shared(const void* pointer, size_t bytes) const {
  const auto allocation = find_shared(pointer);
  if (!allocation) return std::nullopt;
  return bytes <= allocation->size() - (static_cast<const char*>(pointer) - allocation->data());
}

}  // namespace kernport::opencl
