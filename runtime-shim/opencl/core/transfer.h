// Copies and fills of boxes of bytes, which serve buffers, images and shared memory alike.
#pragma once

#include <array>
#include <span>

#include "runtime-shim/opencl/core/memory.h"

namespace kernport::opencl {

/// Bytes in a row, rows, and slices.
using Extent = std::array<size_t, 3>;

/// Where a box lies.
struct Box {
  char* start = nullptr;
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
  Ref<Memory> owner;  // none for the host's memory

  char* row(size_t y, size_t z) const { return start + y * row_pitch + z * slice_pitch; }
};

/// The host's memory. A box that is copied from is never written.
inline Box host_box(const void* start, size_t row_pitch = 0, size_t slice_pitch = 0) {
  return {static_cast<char*>(const_cast<void*>(start)), row_pitch, slice_pitch};
}

/// Whether `count` things from `start` on lie within `limit`, however large the numbers.
inline bool fits(size_t start, size_t count, size_t limit) { return start <= limit && count <= limit - start; }

/// Throws CL_INVALID_VALUE for bytes beyond the end of `buffer`.
inline Box buffer_box(Memory& buffer, size_t offset, size_t size) {
  require(fits(offset, size, buffer.size), CL_INVALID_VALUE);
  return {buffer.data() + offset, 0, 0, Ref(buffer)};
}

void copy(Device& device, const Box& target, const Box& source, const Extent& extent);
/// Throws CL_MEM_COPY_OVERLAP if the boxes share a byte.
Work separate_copy(Device& device, const Box& target, const Box& source, const Extent& extent);
/// Copies `host` to the memory object's `box` if `writes`, or else back. Throws if the object forbids that.
Work host_transfer(const Box& box, const Box& host, const Extent& extent, bool writes);
/// Rows are whole numbers of `pattern`.
Work fill_work(Box target, std::span<const char> pattern, const Extent& extent);
/// The pattern of clEnqueueFillBuffer or clEnqueueSVMMemFill, checked against what it is to fill.
std::span<const char> checked_pattern(const void* pattern, size_t pattern_size, size_t start, size_t size);

}  // namespace kernport::opencl
