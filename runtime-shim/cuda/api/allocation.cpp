#include <algorithm>

#include "runtime-shim/cuda/core/runtime.h"

using namespace kernport::cuda;
using Kind = Allocation::Kind;

namespace {

void allocate(Context& context, Kind kind, void** pointer, size_t size) {
  result(pointer) = nullptr;
  if (size != 0) *pointer = context.memory.allocate(kind, size).address;
}

void release(Context& context, void* pointer, std::initializer_list<Kind> kinds,
             cudaError_t otherwise = cudaErrorInvalidValue) {
  Allocation* allocation = context.memory.find(pointer);
  require(allocation != nullptr && allocation->address == pointer &&
              std::count(kinds.begin(), kinds.end(), allocation->kind) == 1,
          otherwise);
  context.synchronize();
  context.memory.release(*allocation);
}

size_t product(size_t left, size_t right) {
  require(!__builtin_mul_overflow(left, right, &left), cudaErrorMemoryAllocation);
  return left;
}

size_t pitch_for(size_t width) {
  return product(width / kAllocationAlignment + (width % kAllocationAlignment != 0 ? 1 : 0), kAllocationAlignment);
}

/// Hints about managed memory are checked, and then have no effect.
void check_hint(Context& context, const void* pointer, size_t size, int device) {
  const Allocation* allocation = context.memory.find(pointer);
  require(allocation != nullptr && allocation->holds(pointer, size));
  require(allocation->kind == Kind::Managed || allocation->kind == Kind::ManagedVariable);
  if (device != cudaCpuDeviceId) check_ordinal(device);
}

cudaMemoryType type_of(const Allocation& allocation) {
  if (allocation.is_for_device()) return cudaMemoryTypeDevice;
  return allocation.kind == Kind::Pinned || allocation.kind == Kind::Registered ? cudaMemoryTypeHost
                                                                                : cudaMemoryTypeManaged;
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t size) { return cudaMallocAsync(pointer, size, nullptr); }

cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t stream) {
  return api_call([&](Context& context) {
    context.stream(stream);
    allocate(context, Kind::Device, pointer, size);
  });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return api_call([&](Context& context) {
    result(pitch) = pitch_for(width);
    allocate(context, Kind::Device, pointer, product(*pitch, height));
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  return api_call([&](Context& context) {
    result(pointer) = {nullptr, pitch_for(extent.width), extent.width, extent.height};
    allocate(context, Kind::Device, &pointer->ptr, product(pointer->pitch, product(extent.height, extent.depth)));
  });
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned flags) {
  return api_call([&](Context& context) {
    require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
    allocate(context, Kind::Managed, pointer, size);
  });
}

cudaError_t cudaMallocHost(void** pointer, size_t size) { return cudaHostAlloc(pointer, size, cudaHostAllocDefault); }

cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned flags) {
  return api_call([&](Context& context) {
    require(flags <= (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined));
    allocate(context, Kind::Pinned, pointer, size);
  });
}

cudaError_t cudaFree(void* pointer) { return cudaFreeAsync(pointer, nullptr); }

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return api_call([&](Context& context) {
    context.stream(stream);
    if (pointer != nullptr) release(context, pointer, {Kind::Device, Kind::Managed});
  });
}

cudaError_t cudaFreeHost(void* pointer) {
  return api_call([&](Context& context) {
    if (pointer != nullptr) release(context, pointer, {Kind::Pinned});
  });
}

cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned /*flags*/) {
  return api_call([&](Context& context) {
    require(pointer != nullptr && size != 0);
    context.memory.adopt(Kind::Registered, pointer, size);
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return api_call(
      [&](Context& context) { release(context, pointer, {Kind::Registered}, cudaErrorHostMemoryNotRegistered); });
}

cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
  return api_call([&](Context& context) {
    Allocation* allocation = context.memory.find(on_host);
    require(allocation != nullptr && !allocation->is_for_device() && flags == 0);
    result(on_device) = context.memory.device_address(*allocation, on_host);
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return api_call([&](Context& context) {
    void* address = context.memory.host_address(pointer);
    result(attributes) = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, address};
    if (Allocation* allocation = context.memory.find(address)) {
      *attributes = {type_of(*allocation), 0, context.memory.device_address(*allocation, address),
                     allocation->is_for_device() ? nullptr : address};
    }
  });
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  return api_call([&](Context& context) {
    const size_t capacity = context.device.info().memory_bytes;
    if (total != nullptr) *total = capacity;
    if (available != nullptr) *available = capacity - std::min(capacity, context.memory.device_bytes());
  });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, int device, cudaStream_t stream) {
  return api_call([&](Context& context) {
    context.stream(stream);
    check_hint(context, pointer, size, device);
  });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise /*advice*/, int device) {
  return cudaMemPrefetchAsync(pointer, size, device, nullptr);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t size, unsigned /*flags*/) {
  return cudaMemPrefetchAsync(pointer, size, 0, stream);
}
