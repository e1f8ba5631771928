#include <limits>

#include "runtime-shim/opencl/api/command.h"
#include "runtime-shim/opencl/core/transfer.h"

namespace kernport::opencl {
namespace {

/// One side of a rectangular transfer, as the API gives it.
struct Rectangle {
  const size_t* origin;
  size_t row_pitch;
  size_t slice_pitch;

  /// The box in the `limit` bytes at `start`.
  Box place(const void* start, size_t limit, const Extent& extent) const {
    require(origin != nullptr && start != nullptr, CL_INVALID_VALUE);
    Box box = host_box(start, row_pitch == 0 ? extent[0] : row_pitch);
    const size_t slice_bytes = offset_of({0, extent[1], 0}, box);
    box.slice_pitch = slice_pitch == 0 ? slice_bytes : slice_pitch;
    require(box.row_pitch >= extent[0] && box.slice_pitch >= slice_bytes && box.slice_pitch % box.row_pitch == 0,
            CL_INVALID_VALUE);
    const size_t first = offset_of({origin[0], origin[1], origin[2]}, box);
    require(fits(first, offset_of({extent[0], extent[1] - 1, extent[2] - 1}, box), limit), CL_INVALID_VALUE);
    box.start += first;
    return box;
  }

  Box in(const void* host, const Extent& extent) const {
    return place(host, std::numeric_limits<size_t>::max(), extent);
  }

  Box in(Memory& buffer, const Extent& extent) const {
    Box box = place(buffer.data(), buffer.size, extent);
    box.owner = Ref(buffer);
    return box;
  }

  static size_t offset_of(const Extent& point, const Box& box) {
    size_t rows = 0;
    size_t offset = 0;
    require(!__builtin_mul_overflow(point[1], box.row_pitch, &rows) &&
                !__builtin_mul_overflow(point[2], box.slice_pitch, &offset) &&
                !__builtin_add_overflow(offset, rows, &offset) && !__builtin_add_overflow(offset, point[0], &offset),
            CL_INVALID_VALUE);
    return offset;
  }
};

Extent checked_region(const size_t* region) {
  require(region != nullptr && region[0] != 0 && region[1] != 0 && region[2] != 0, CL_INVALID_VALUE);
  return {region[0], region[1], region[2]};
}

// With a const `Host` pointer these write the buffer, and otherwise read it.
template <class Host>
void enqueue_transfer(cl_command_queue handle, cl_mem object, cl_bool blocking, size_t offset, size_t size, Host* host,
                      cl_uint count, const cl_event* wait_list, cl_event* event) {
  constexpr bool kWrites = std::is_const_v<Host>;
  Queue& queue = from<Queue>(handle);
  const Box box = buffer_box(buffer_for(queue, object), offset, size);
  require(host != nullptr, CL_INVALID_VALUE);
  Events{count, wait_list, event}.enqueue(queue, kWrites ? CL_COMMAND_WRITE_BUFFER : CL_COMMAND_READ_BUFFER,
                                          host_transfer(box, host_box(host), {size, 1, 1}, kWrites), blocking);
}

template <class Host>
void enqueue_rectangle(cl_command_queue handle, cl_mem object, cl_bool blocking, const size_t* buffer_origin,
                       const size_t* host_origin, const size_t* region, size_t buffer_row_pitch,
                       size_t buffer_slice_pitch, size_t host_row_pitch, size_t host_slice_pitch, Host* host,
                       cl_uint count, const cl_event* wait_list, cl_event* event) {
  constexpr bool kWrites = std::is_const_v<Host>;
  Queue& queue = from<Queue>(handle);
  Memory& buffer = buffer_for(queue, object);
  const Extent extent = checked_region(region);
  const Box box = Rectangle{buffer_origin, buffer_row_pitch, buffer_slice_pitch}.in(buffer, extent);
  const Box on_host = Rectangle{host_origin, host_row_pitch, host_slice_pitch}.in(host, extent);
  Events{count, wait_list, event}.enqueue(queue, kWrites ? CL_COMMAND_WRITE_BUFFER_RECT : CL_COMMAND_READ_BUFFER_RECT,
                                          host_transfer(box, on_host, extent, kWrites), blocking);
}

void enqueue_copy(cl_command_queue handle, cl_mem source, cl_mem target, size_t source_offset, size_t target_offset,
                  size_t size, cl_uint count, const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  Memory& source_buffer = buffer_for(queue, source);
  const Box to = buffer_box(buffer_for(queue, target), target_offset, size);
  const Box from = buffer_box(source_buffer, source_offset, size);
  require(size != 0, CL_INVALID_VALUE);
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_COPY_BUFFER,
                                          separate_copy(queue.device, to, from, {size, 1, 1}));
}

void enqueue_copy_rectangle(cl_command_queue handle, cl_mem source, cl_mem target, const size_t* source_origin,
                            const size_t* target_origin, const size_t* region, size_t source_row_pitch,
                            size_t source_slice_pitch, size_t target_row_pitch, size_t target_slice_pitch,
                            cl_uint count, const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  Memory& source_buffer = buffer_for(queue, source);
  Memory& target_buffer = buffer_for(queue, target);
  const Extent extent = checked_region(region);
  const Box from = Rectangle{source_origin, source_row_pitch, source_slice_pitch}.in(source_buffer, extent);
  const Box to = Rectangle{target_origin, target_row_pitch, target_slice_pitch}.in(target_buffer, extent);
  require(source != target || from.row_pitch == to.row_pitch || from.slice_pitch == to.slice_pitch, CL_INVALID_VALUE);
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_COPY_BUFFER_RECT,
                                          separate_copy(queue.device, to, from, extent));
}

void enqueue_fill(cl_command_queue handle, cl_mem object, const void* pattern, size_t pattern_size, size_t offset,
                  size_t size, cl_uint count, const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  const Box box = buffer_box(buffer_for(queue, object), offset, size);
  Events{count, wait_list, event}.enqueue(
      queue, CL_COMMAND_FILL_BUFFER,
      fill_work(box, checked_pattern(pattern, pattern_size, offset, size), {size, 1, 1}));
}

void* enqueue_map_buffer(cl_command_queue handle, cl_mem object, cl_bool blocking, cl_map_flags flags, size_t offset,
                         size_t size, cl_uint count, const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  const Box box = buffer_box(buffer_for(queue, object), offset, size);
  require(size != 0, CL_INVALID_VALUE);
  return enqueue_map(queue, CL_COMMAND_MAP_BUFFER, *box.owner, box.start, flags, blocking, {count, wait_list, event});
}

}  // namespace

void add_buffer_command_entries(cl_icd_dispatch& table) {
  table.clEnqueueReadBuffer = kEntry<enqueue_transfer<void>>;
  table.clEnqueueWriteBuffer = kEntry<enqueue_transfer<const void>>;
  table.clEnqueueReadBufferRect = kEntry<enqueue_rectangle<void>>;
  table.clEnqueueWriteBufferRect = kEntry<enqueue_rectangle<const void>>;
  table.clEnqueueCopyBuffer = kEntry<enqueue_copy>;
  table.clEnqueueCopyBufferRect = kEntry<enqueue_copy_rectangle>;
  table.clEnqueueFillBuffer = kEntry<enqueue_fill>;
  table.clEnqueueMapBuffer = kEntry<enqueue_map_buffer>;
}

}  // namespace kernport::opencl
