// Buffers, and what all memory objects share.
#include "runtime-shim/opencl/api/command.h"
#include "runtime-shim/opencl/core/transfer.h"

namespace kernport::opencl {
namespace {

cl_mem create_buffer_with_properties(cl_context handle, const cl_mem_properties* properties, cl_mem_flags flags,
                                     size_t size, void* host_pointer) {
  Context& context = from<Context>(handle);
  std::vector<cl_mem_properties> kept = checked_memory_properties(properties);
  check_memory_flags(flags);
  require(size != 0 && size <= context.allocator.properties().max_allocation_bytes, CL_INVALID_BUFFER_SIZE);
  check_host_pointer(flags, host_pointer);
  require(context.is_within_shared(host_pointer, size).value_or(true), CL_INVALID_BUFFER_SIZE);
  auto buffer = Ref<Memory>::make(context, CL_MEM_OBJECT_BUFFER, flags, size, host_pointer);
  buffer->properties = std::move(kept);
  if (flags & CL_MEM_COPY_HOST_PTR) context.allocator.copy(buffer->data(), host_pointer, size);
  return buffer.give_away();
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host_pointer) {
  return create_buffer_with_properties(context, nullptr, flags, size, host_pointer);
}

cl_mem create_sub_buffer(cl_mem handle, cl_mem_flags flags, cl_buffer_create_type type, const void* description) {
  Memory& parent = from<Memory>(handle);
  require(parent.is_buffer() && !parent.parent, CL_INVALID_MEM_OBJECT);
  check_memory_flags(flags);
  require(type == CL_BUFFER_CREATE_TYPE_REGION && description != nullptr, CL_INVALID_VALUE);
  const auto& region = *static_cast<const cl_buffer_region*>(description);
  require(region.size != 0, CL_INVALID_BUFFER_SIZE);
  require(fits(region.origin, region.size, parent.size), CL_INVALID_VALUE);
  require(region.origin % kBufferAlignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET);
  return new Memory(parent, CL_MEM_OBJECT_BUFFER, flags, region.origin, region.size);
}

void get_memory_info(cl_mem handle, cl_mem_info name, const Answer& answer) {
  const Memory& memory = from<Memory>(handle);
  const bool is_on_host = (memory.flags & CL_MEM_USE_HOST_PTR) != 0;
  switch (name) {
    case CL_MEM_TYPE: return answer.value<cl_mem_object_type>(memory.type);
    case CL_MEM_FLAGS: return answer.value<cl_mem_flags>(memory.flags);
    case CL_MEM_SIZE: return answer.value<size_t>(memory.size);
    case CL_MEM_HOST_PTR: return answer.value<void*>(is_on_host ? memory.data() : nullptr);
    case CL_MEM_MAP_COUNT: return answer.value<cl_uint>(memory.mapping_count());
    case CL_MEM_REFERENCE_COUNT: return answer.value<cl_uint>(memory.reference_count());
    case CL_MEM_CONTEXT: return answer.value<cl_context>(memory.context.get());
    case CL_MEM_ASSOCIATED_MEMOBJECT: return answer.value<cl_mem>(memory.parent.get());
    case CL_MEM_OFFSET: return answer.value<size_t>(memory.offset);
    case CL_MEM_USES_SVM_POINTER:
      return answer.value<cl_bool>(is_on_host && memory.context->find_shared(memory.data()));
    case CL_MEM_PROPERTIES: return answer.list(memory.properties);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

void enqueue_unmap(cl_command_queue handle, cl_mem object, void* pointer, cl_uint count, const cl_event* wait_list,
                   cl_event* event) {
  Queue& queue = from<Queue>(handle);
  Memory& memory = memory_for(queue, object);
  require(memory.remove_mapping(pointer), CL_INVALID_VALUE);
  try {
    Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_UNMAP_MEM_OBJECT);
  } catch (...) {
    memory.add_mapping(pointer);
    throw;
  }
}

void enqueue_migrate(cl_command_queue handle, cl_uint object_count, const cl_mem* objects, cl_mem_migration_flags flags,
                     cl_uint count, const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  require(object_count != 0 && objects != nullptr, CL_INVALID_VALUE);
  for (cl_mem object : std::span(objects, object_count)) memory_for(queue, object);
  check_migration_flags(flags);
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_MIGRATE_MEM_OBJECTS);
}

}  // namespace

void add_memory_entries(cl_icd_dispatch& table) {
  table.clCreateBuffer = kEntry<create_buffer>;
  table.clCreateBufferWithProperties = kEntry<create_buffer_with_properties>;
  table.clCreateSubBuffer = kEntry<create_sub_buffer>;
  table.clRetainMemObject = kEntry<retain<Memory>>;
  table.clReleaseMemObject = kEntry<release<Memory>>;
  table.clSetMemObjectDestructorCallback = kEntry<set_release_callback<Memory, cl_mem>>;
  table.clGetMemObjectInfo = kQuery<get_memory_info>;
  table.clEnqueueUnmapMemObject = kEntry<enqueue_unmap>;
  table.clEnqueueMigrateMemObjects = kEntry<enqueue_migrate>;
}

}  // namespace kernport::opencl
