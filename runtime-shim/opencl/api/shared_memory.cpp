// Shared virtual memory. Kernels see the host's own addresses, so maps and migrations only order other commands.
#include <bit>

#include "runtime-shim/opencl/api/command.h"
#include "runtime-shim/opencl/core/transfer.h"

namespace kernport::opencl {
namespace {

void* allocate(cl_context handle, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  Context& context = from<Context>(handle);
  require((flags & ~(kKernelAccessFlags | CL_MEM_SVM_FINE_GRAIN_BUFFER)) == 0, CL_INVALID_VALUE);
  check_memory_flags(flags & kKernelAccessFlags);
  require(size != 0 && size <= context.allocator.properties().max_allocation_bytes, CL_INVALID_VALUE);
  require(alignment == 0 || std::has_single_bit(alignment), CL_INVALID_VALUE);
  return context.allocate_shared(size, std::max<size_t>(alignment, kBufferAlignment));
}

void free_now(cl_context context, void* pointer) { from<Context>(context).free_shared(pointer); }

void enqueue_free(cl_command_queue handle, cl_uint pointer_count, void** pointers,
                  void (*callback)(cl_command_queue, cl_uint, void**, void*), void* user_data, cl_uint count,
                  const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  require((pointer_count == 0) == (pointers == nullptr), CL_INVALID_VALUE);
  const auto free_all = [=, &queue, list = std::vector(pointers, pointers + pointer_count)]() mutable {
    if (callback != nullptr) return callback(handle, list.size(), list.data(), user_data);
    for (void* pointer : list) queue.context->free_shared(pointer);
  };
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_SVM_FREE, {free_all});
}

void enqueue_copy(cl_command_queue handle, cl_bool blocking, void* target, const void* source, size_t size,
                  cl_uint count, const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  require(target != nullptr && source != nullptr, CL_INVALID_VALUE);
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_SVM_MEMCPY,
                                          separate_copy(queue.device, host_box(target), host_box(source), {size, 1, 1}),
                                          blocking);
}

void enqueue_fill(cl_command_queue handle, void* target, const void* pattern, size_t pattern_size, size_t size,
                  cl_uint count, const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  require(target != nullptr, CL_INVALID_VALUE);
  const auto bytes = checked_pattern(pattern, pattern_size, reinterpret_cast<size_t>(target), size);
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_SVM_MEMFILL,
                                          fill_work(host_box(target), bytes, {size, 1, 1}));
}

void enqueue_map_shared(cl_command_queue handle, cl_bool blocking, cl_map_flags flags, void* pointer, size_t size,
                        cl_uint count, const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  require(pointer != nullptr && size != 0, CL_INVALID_VALUE);
  check_map_flags(flags);
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_SVM_MAP, {}, blocking);
}

void enqueue_unmap(cl_command_queue handle, void* pointer, cl_uint count, const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  require(pointer != nullptr, CL_INVALID_VALUE);
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_SVM_UNMAP);
}

void enqueue_migrate(cl_command_queue handle, cl_uint pointer_count, const void** pointers, const size_t* sizes,
                     cl_mem_migration_flags flags, cl_uint count, const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  require(pointer_count != 0 && pointers != nullptr, CL_INVALID_VALUE);
  check_migration_flags(flags);
  for (size_t i = 0; i < pointer_count; ++i) {
    require(queue.context->is_within_shared(pointers[i], sizes ? sizes[i] : 0).value_or(false), CL_INVALID_VALUE);
  }
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_SVM_MIGRATE_MEM);
}

}  // namespace

void add_shared_memory_entries(cl_icd_dispatch& table) {
  table.clSVMAlloc = [](cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
    return kEntry<allocate>(context, flags, size, alignment, nullptr);
  };
  table.clSVMFree = [](cl_context context, void* pointer) { kEntry<free_now>(context, pointer); };
  table.clEnqueueSVMFree = kEntry<enqueue_free>;
  table.clEnqueueSVMMemcpy = kEntry<enqueue_copy>;
  table.clEnqueueSVMMemFill = kEntry<enqueue_fill>;
  table.clEnqueueSVMMap = kEntry<enqueue_map_shared>;
  table.clEnqueueSVMUnmap = kEntry<enqueue_unmap>;
  table.clEnqueueSVMMigrateMem = kEntry<enqueue_migrate>;
}

}  // namespace kernport::opencl
