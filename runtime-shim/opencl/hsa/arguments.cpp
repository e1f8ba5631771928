#include "runtime-shim/opencl/hsa/arguments.h"

#include <algorithm>
#include <cstring>

#include "runtime-shim/opencl/core/alignment.h"

namespace kernport::opencl {
namespace {

/// The others are for what OpenCL C on this device cannot use, such as a heap or queues on the device.
uint64_t hidden_value(std::string_view kind, const Range& range, const char* print_buffer, size_t dynamic_local_bytes) {
  const size_t d = kind.back() - 'x';
  if (kind.starts_with("hidden_block_count_")) return range.global[d] / range.local[d];  // of whole groups
  if (kind.starts_with("hidden_group_size_")) return range.local[d];
  if (kind.starts_with("hidden_remainder_")) return range.global[d] % range.local[d];
  if (kind.starts_with("hidden_global_offset_")) return range.offset[d];
  if (kind == "hidden_grid_dims") return range.dimensions;
  if (kind == "hidden_printf_buffer") return reinterpret_cast<uint64_t>(print_buffer);
  if (kind == "hidden_dynamic_lds_size") return dynamic_local_bytes;
  return 0;
}

template <class T>
T value_at(const void* place) {
  T value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

}  // namespace

PinnedBuffers::PinnedBuffers(HsaRuntime& runtime, const std::vector<BufferSpan>& buffers) {
  std::map<const char*, const char*> ends;
  for (const auto& [data, bytes, is_read_only] : buffers) {
    const char* start = static_cast<const char*>(data);
    if (!runtime.has_allocated(start)) ends[start] = std::max(ends[start], start + bytes);
  }
  if (ends.empty()) return;
  // Buffers that overlap must do so on the GPU too.
  for (const auto& [start, end] : ends) {
    if (pins_.empty() || start > pins_.back().end) pins_.push_back({start, end});
    pins_.back().end = std::max(pins_.back().end, end);
  }
  // Memory is unpinned by its address alone, so two launches could undo each other's pins.
  static std::mutex mutex;
  turn_ = std::unique_lock(mutex);
  for (Pin& pin : pins_) pin.on_gpu = runtime.pin(pin.start, pin.end - pin.start);
}

const char* PinnedBuffers::translate(const char* pointer) const {
  for (const Pin& pin : pins_) {
    if (pointer >= pin.start && pointer < pin.end) return pin.on_gpu.get() + (pointer - pin.start);
  }
  return pointer;
}

size_t write_arguments(const hsa::KernelMetadata& kernel, const Dispatch& dispatch, const PinnedBuffers& pinned,
                       const char* print_buffer, char* target) {
  std::fill_n(target, kernel.argument_bytes, 0);
  size_t local_end = kernel.local_bytes;
  for (size_t i = 0; i < kernel.arguments.size(); ++i) {
    const hsa::ArgumentLayout& argument = kernel.arguments[i];
    if (argument.kind == "by_value") {
      std::memcpy(target + argument.offset, dispatch.arguments[i], argument.size);
      continue;
    }
    uint64_t value = 0;
    if (argument.is_hidden()) {
      value = hidden_value(argument.kind, dispatch.range, print_buffer, local_end - kernel.local_bytes);
    } else if (argument.kind == "dynamic_shared_pointer") {
      // Kernels cast such a pointer to wider types than it is declared with.
      const size_t alignment = std::max(argument.pointee_alignment, 16U);
      value = round_up(local_end, alignment);
      local_end = value + value_at<size_t>(dispatch.arguments[i]);
    } else {
      value = reinterpret_cast<uint64_t>(pinned.translate(value_at<const char*>(dispatch.arguments[i])));
    }
    std::memcpy(target + argument.offset, &value, std::min<size_t>(argument.size, sizeof value));
  }
  return local_end;
}

}  // namespace kernport::opencl
