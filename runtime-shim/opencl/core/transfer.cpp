#include "runtime-shim/opencl/core/transfer.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace kernport::opencl {
namespace {

bool is_brief(const Extent& extent) { return extent[0] * extent[1] * extent[2] <= size_t{1} << 20; }

bool is_contiguous(const Box& box, const Extent& extent) {
  return (extent[1] == 1 || box.row_pitch == extent[0]) && (extent[2] == 1 || box.slice_pitch == extent[0] * extent[1]);
}

void fill_row(char* row, size_t size, std::span<const char> pattern) {
  if (size == 0) return;
  if (std::ranges::count(pattern, pattern[0]) == std::ssize(pattern)) {
    std::memset(row, pattern[0], size);
    return;
  }
  // Doubles what is filled, up to a block that stays in the first-level cache.
  std::memcpy(row, pattern.data(), pattern.size());
  const size_t largest_block = pattern.size() * (8192 / pattern.size());
  for (size_t filled = pattern.size(); filled < size;) {
    const size_t block = std::min({filled, largest_block, size - filled});
    std::memcpy(row + filled, row, block);
    filled += block;
  }
}

bool overlap(const Box& a, const Box& b, const Extent& extent) {
  // The rows of each box rise in address, so one merge of the two lists finds any pair that meets.
  const size_t rows = extent[1] * extent[2];
  for (size_t i = 0, j = 0; i < rows && j < rows;) {
    const BufferSpan row_a{a.row(i % extent[1], i / extent[1]), extent[0]};
    const BufferSpan row_b{b.row(j % extent[1], j / extent[1]), extent[0]};
    if (kernport::overlap(row_a, row_b)) return true;
    ++(row_a.start < row_b.start ? i : j);
  }
  return false;
}

Work copy_work(Device& device, Box target, Box source, const Extent& extent) {
  return {[&device, target = std::move(target), source = std::move(source), extent] {
            copy(device, target, source, extent);
          },
          is_brief(extent)};
}

}  // namespace

void copy(Device& device, const Box& target, const Box& source, const Extent& extent) {
  if (is_contiguous(target, extent) && is_contiguous(source, extent)) {
    device.copy(target.start, source.start, extent[0] * extent[1] * extent[2]);
    return;
  }
  for (size_t z = 0; z < extent[2]; ++z) {
    for (size_t y = 0; y < extent[1]; ++y) device.copy(target.row(y, z), source.row(y, z), extent[0]);
  }
}

Work separate_copy(Device& device, const Box& target, const Box& source, const Extent& extent) {
  require(!overlap(target, source, extent), CL_MEM_COPY_OVERLAP);
  return copy_work(device, target, source, extent);
}

Work host_transfer(const Box& box, const Box& host, const Extent& extent, bool writes) {
  box.owner->require_host_access(!writes, writes);
  return copy_work(box.owner->context->allocator, writes ? box : host, writes ? host : box, extent);
}

Work fill_work(Box target, std::span<const char> pattern, const Extent& extent) {
  return {[target = std::move(target), pattern = std::vector(pattern.begin(), pattern.end()), extent] {
            for (size_t z = 0; z < extent[2]; ++z) {
              for (size_t y = 0; y < extent[1]; ++y) fill_row(target.row(y, z), extent[0], pattern);
            }
          },
          is_brief(extent)};
}

std::span<const char> checked_pattern(const void* pattern, size_t pattern_size, size_t start, size_t size) {
  require(pattern != nullptr && std::has_single_bit(pattern_size) && pattern_size <= kBufferAlignment,
          CL_INVALID_VALUE);
  require(start % pattern_size == 0 && size % pattern_size == 0, CL_INVALID_VALUE);
  return {static_cast<const char*>(pattern), pattern_size};
}

}  // namespace kernport::opencl
