// Copies and fills. Each is one of a box of bytes, with up to three dimensions.
#include <cstring>

#include "runtime-shim/cuda/core/runtime.h"

using namespace kernport::cuda;

namespace {

enum class Wait { ForEnd, IfNeeded };

/// One side of a copy or fill.
struct Box {
  Box(Context& context, const cudaPitchedPtr& layout, const cudaExtent& extent, const cudaPos& origin, bool on_device)
      : pitch(layout.pitch), slice(layout.pitch * layout.ysize) {
    require(extent.height * extent.depth == 1 || extent.width <= pitch, cudaErrorInvalidPitchValue);
    require(layout.ptr != nullptr && (extent.depth == 1 || origin.y + extent.height <= layout.ysize));
    start =
        static_cast<char*>(context.memory.host_address(layout.ptr)) + origin.z * slice + origin.y * pitch + origin.x;
    size = (extent.depth - 1) * slice + (extent.height - 1) * pitch + extent.width;
    allocation = context.memory.find(start);
    if (allocation != nullptr && !allocation->holds(start, 1)) allocation = nullptr;
    require(allocation != nullptr ? allocation->holds(start, size) : !on_device);
    is_dense = size == extent.width * extent.height * extent.depth;
  }

  char* row(size_t y, size_t z) const { return start + z * slice + y * pitch; }
  bool is_on_device() const { return allocation != nullptr && allocation->is_for_device(); }
  bool is_mapped() const { return allocation != nullptr && allocation->sharing == Allocation::Sharing::Mapped; }

  size_t pitch;
  size_t slice;
  char* start;
  size_t size;
  Allocation* allocation;
  bool is_dense;
};

bool is_empty(const cudaExtent& extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }

/// Calls `run(y, z, bytes)` for each stretch of the extent that has no gaps.
template <class Run>
void for_each_run(const cudaExtent& extent, bool is_dense, Run run) {
  if (is_dense) return run(0, 0, extent.width * extent.height * extent.depth);
  for (size_t z = 0; z < extent.depth; ++z) {
    for (size_t y = 0; y < extent.height; ++y) run(y, z, extent.width);
  }
}

void copy_run(Context& context, char* target, const char* source, size_t size) {
  if (target == source) return;
  if (target + size <= source || source + size <= target) return context.queue().copy(target, source, size);
  // OpenCL refuses an overlap, which CUDA lets pass.
  std::vector<char> staged(size);
  context.queue().copy(staged.data(), source, size);
  context.queue().copy(target, staged.data(), size);
  context.synchronize();
}

void copy(Context& context, const cudaMemcpy3DParms& what, cudaStream_t stream, Wait wait) {
  context.stream(stream);
  require(static_cast<unsigned>(what.kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  require(what.srcArray == nullptr && what.dstArray == nullptr, cudaErrorNotSupported);
  if (is_empty(what.extent)) return;
  const bool is_within_device = what.kind == cudaMemcpyDeviceToDevice;
  const Box target(context, what.dstPtr, what.extent, what.dstPos,
                   is_within_device || what.kind == cudaMemcpyHostToDevice);
  const Box source(context, what.srcPtr, what.extent, what.srcPos,
                   is_within_device || what.kind == cudaMemcpyDeviceToHost);
  context.memory.lend_if_mapped(target.allocation);
  context.memory.lend_if_mapped(source.allocation);
  for_each_run(what.extent, target.is_dense && source.is_dense,
               [&](size_t y, size_t z, size_t size) { copy_run(context, target.row(y, z), source.row(y, z), size); });
  // The caller may reuse memory that is not pinned as soon as even an asynchronous copy returns.
  const bool uses_pageable = target.allocation == nullptr || source.allocation == nullptr;
  if (uses_pageable || (wait == Wait::ForEnd && !(target.is_on_device() && source.is_on_device())))
    context.synchronize();
}

void fill(Context& context, const cudaPitchedPtr& layout, int value, const cudaExtent& extent, cudaStream_t stream,
          Wait wait) {
  context.stream(stream);
  if (is_empty(extent)) return;
  const Box target(context, layout, extent, {}, true);
  const bool is_for_host = !target.is_on_device() && !target.is_mapped();
  if (is_for_host) context.synchronize();
  context.memory.lend_if_mapped(target.allocation);
  for_each_run(extent, target.is_dense, [&](size_t y, size_t z, size_t size) {
    if (is_for_host) std::memset(target.row(y, z), value, size);
    if (!is_for_host) context.queue().fill(target.row(y, z), value, size);
  });
  if (wait == Wait::ForEnd && target.is_mapped()) context.synchronize();
}

cudaMemcpy3DParms rows(void* target, size_t target_pitch, const void* source, size_t source_pitch, size_t width,
                       size_t height, cudaMemcpyKind kind) {
  cudaMemcpy3DParms what{};
  what.dstPtr = {target, target_pitch, width, height};
  what.srcPtr = {const_cast<void*>(source), source_pitch, width, height};
  what.extent = {width, height, 1};
  what.kind = kind;
  return what;
}

cudaMemcpy3DParms bytes(void* target, const void* source, size_t size, cudaMemcpyKind kind) {
  return rows(target, size, source, size, size, 1, kind);
}

cudaError_t copy_call(const cudaMemcpy3DParms& what, cudaStream_t stream, Wait wait) {
  return api_call([&](Context& context) { copy(context, what, stream, wait); });
}

cudaError_t fill_call(const cudaPitchedPtr& layout, int value, const cudaExtent& extent, cudaStream_t stream,
                      Wait wait) {
  return api_call([&](Context& context) { fill(context, layout, value, extent, stream, wait); });
}

const Variable& variable_at(const void* symbol) { return Runtime::instance().registry.variable(symbol); }

/// `usual_kind` is the direction of a copy between the symbol and the host.
cudaError_t copy_symbol(const void* symbol, size_t offset, const void* other, size_t size, cudaMemcpyKind kind,
                        cudaMemcpyKind usual_kind, cudaStream_t stream, Wait wait) {
  return api_call([&](Context& context) {
    const Allocation& storage = context.storage(variable_at(symbol));
    require(kind == usual_kind || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
            cudaErrorInvalidMemcpyDirection);
    require(offset <= storage.size && size <= storage.size - offset);
    char* place = storage.address + offset;
    copy(context,
         usual_kind == cudaMemcpyHostToDevice ? bytes(place, other, size, kind)
                                              : bytes(const_cast<void*>(other), place, size, kind),
         stream, wait);
  });
}

}  // namespace

cudaError_t cudaMemcpy(void* target, const void* source, size_t size, cudaMemcpyKind kind) {
  return copy_call(bytes(target, source, size, kind), nullptr, Wait::ForEnd);
}

cudaError_t cudaMemcpyAsync(void* target, const void* source, size_t size, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_call(bytes(target, source, size, kind), stream, Wait::IfNeeded);
}

cudaError_t cudaMemcpyPeer(void* target, int target_device, const void* source, int source_device, size_t size) {
  return cudaMemcpyPeerAsync(target, target_device, source, source_device, size, nullptr);
}

cudaError_t cudaMemcpyPeerAsync(void* target, int target_device, const void* source, int source_device, size_t size,
                                cudaStream_t stream) {
  if (target_device != 0 || source_device != 0) return last_error() = cudaErrorInvalidDevice;
  return cudaMemcpyAsync(target, source, size, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemcpy2D(void* target, size_t target_pitch, const void* source, size_t source_pitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return copy_call(rows(target, target_pitch, source, source_pitch, width, height, kind), nullptr, Wait::ForEnd);
}

cudaError_t cudaMemcpy2DAsync(void* target, size_t target_pitch, const void* source, size_t source_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_call(rows(target, target_pitch, source, source_pitch, width, height, kind), stream, Wait::IfNeeded);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* what) {
  return api_call([&](Context& context) { copy(context, result(what), nullptr, Wait::ForEnd); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* what, cudaStream_t stream) {
  return api_call([&](Context& context) { copy(context, result(what), stream, Wait::IfNeeded); });
}

cudaError_t cudaMemset(void* target, int value, size_t size) { return cudaMemset2D(target, size, value, size, 1); }

cudaError_t cudaMemsetAsync(void* target, int value, size_t size, cudaStream_t stream) {
  return cudaMemset2DAsync(target, size, value, size, 1, stream);
}

cudaError_t cudaMemset2D(void* target, size_t pitch, int value, size_t width, size_t height) {
  return cudaMemset3D({target, pitch, width, height}, value, {width, height, 1});
}

cudaError_t cudaMemset2DAsync(void* target, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream) {
  return cudaMemset3DAsync({target, pitch, width, height}, value, {width, height, 1}, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr target, int value, cudaExtent extent) {
  return fill_call(target, value, extent, nullptr, Wait::ForEnd);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr target, int value, cudaExtent extent, cudaStream_t stream) {
  return fill_call(target, value, extent, stream, Wait::IfNeeded);
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return api_call([&](Context& context) {
    Allocation& storage = context.storage(variable_at(symbol));
    result(pointer) = context.memory.device_address(storage, storage.address);
  });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  return api_call([&](Runtime&) { result(size) = variable_at(symbol).interface.size; });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* source, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  return copy_symbol(symbol, offset, source, size, kind, cudaMemcpyHostToDevice, nullptr, Wait::ForEnd);
}

cudaError_t cudaMemcpyFromSymbol(void* target, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
  return copy_symbol(symbol, offset, target, size, kind, cudaMemcpyDeviceToHost, nullptr, Wait::ForEnd);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* source, size_t size, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_symbol(symbol, offset, source, size, kind, cudaMemcpyHostToDevice, stream, Wait::IfNeeded);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* target, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return copy_symbol(symbol, offset, target, size, kind, cudaMemcpyDeviceToHost, stream, Wait::IfNeeded);
}
