#include <algorithm>
#include <limits>

#include "runtime-shim/opencl/api/command.h"
#include "runtime-shim/opencl/core/kernel.h"
#include "runtime-shim/opencl/core/transfer.h"

namespace kernport::opencl {
namespace {

void check_local_size(const Kernel::Build& build, const Range& range) {
  const auto& required = build.signature().required_local_size;
  require(required[0] == 0 || std::ranges::equal(required, range.local), CL_INVALID_WORK_GROUP_SIZE);
  for (size_t d = 0; d < 3; ++d) {
    require(range.local[d] != 0, CL_INVALID_WORK_GROUP_SIZE);
    require(range.local[d] <= build.device().max_group_size, CL_INVALID_WORK_ITEM_SIZE);
    require(build.executable->allows_partial_groups || range.global[d] % range.local[d] == 0,
            CL_INVALID_WORK_GROUP_SIZE);
  }
  require(range.local[0] * range.local[1] * range.local[2] <= build.device().max_group_size,
          CL_INVALID_WORK_GROUP_SIZE);
}

void launch(cl_command_queue queue_handle, cl_kernel kernel_handle, cl_uint dimensions, const size_t* offset,
            const size_t* global, const size_t* local, cl_command_type type, const Events& events) {
  Queue& queue = from<Queue>(queue_handle);
  const Kernel& kernel = from<Kernel>(kernel_handle);
  require(&kernel.context() == queue.context.get(), CL_INVALID_CONTEXT);
  const Kernel::Build& build = kernel.build_for(queue.device, CL_INVALID_PROGRAM_EXECUTABLE);
  require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION);

  Range range{dimensions};
  size_t items = 1;
  for (size_t d = 0; d < dimensions; ++d) {
    range.global[d] = global ? global[d] : 0;
    if (offset) range.offset[d] = offset[d];
    if (local) range.local[d] = local[d];
    require(!__builtin_mul_overflow(items, range.global[d], &items), CL_INVALID_GLOBAL_WORK_SIZE);
    require(fits(range.offset[d], range.global[d], std::numeric_limits<size_t>::max()), CL_INVALID_GLOBAL_OFFSET);
  }
  // Since OpenCL 2.1, an empty range is a command that does nothing.
  if (items == 0) return events.enqueue(queue, type);

  if (local == nullptr && build.signature().required_local_size[0] != 0) {
    std::ranges::copy(build.signature().required_local_size, range.local);
  } else if (local == nullptr) {
    choose_local_size(range);
  }
  check_local_size(build, range);
  require(kernel.local_bytes(build) <= build.device().local_memory_bytes, CL_OUT_OF_RESOURCES);
  events.enqueue(queue, type, kernel.prepare(build, range));
}

void enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                   const size_t* global, const size_t* local, cl_uint count, const cl_event* wait_list,
                   cl_event* event) {
  launch(queue, kernel, dimensions, offset, global, local, CL_COMMAND_NDRANGE_KERNEL, {count, wait_list, event});
}

void enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* wait_list, cl_event* event) {
  const size_t one = 1;
  launch(queue, kernel, 1, nullptr, &one, &one, CL_COMMAND_TASK, {count, wait_list, event});
}

void enqueue_native(cl_command_queue handle, void (*function)(void*), void* arguments, size_t size,
                    cl_uint buffer_count, const cl_mem* buffers, const void** places, cl_uint count,
                    const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  require(function != nullptr && (arguments == nullptr) == (size == 0), CL_INVALID_VALUE);
  require((buffer_count == 0) == (buffers == nullptr) && (buffer_count == 0) == (places == nullptr), CL_INVALID_VALUE);
  const char* original = static_cast<const char*>(arguments);
  std::vector<char> copied(original, original + size);
  std::vector<Ref<Memory>> owners;
  for (size_t i = 0; i < buffer_count; ++i) {
    const size_t place = static_cast<const char*>(places[i]) - original;
    require(fits(place, sizeof(void*), size), CL_INVALID_VALUE);
    char* data = buffers[i] ? owners.emplace_back(buffer_for(queue, buffers[i]))->data() : nullptr;
    std::memcpy(copied.data() + place, &data, sizeof data);
  }
  const auto call = [function, copied = std::move(copied), owners = std::move(owners)]() mutable {
    function(copied.empty() ? nullptr : copied.data());
  };
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_NATIVE_KERNEL, {call, false});
}

}  // namespace

void add_launch_entries(cl_icd_dispatch& table) {
  table.clEnqueueNDRangeKernel = kEntry<enqueue_range>;
  table.clEnqueueTask = kEntry<enqueue_task>;
  table.clEnqueueNativeKernel = kEntry<enqueue_native>;
}

}  // namespace kernport::opencl
