// What the clEnqueue... entry points share.
#pragma once

#include "runtime-shim/opencl/api/entry.h"
#include "runtime-shim/opencl/core/memory.h"
#include "runtime-shim/opencl/core/queue.h"

namespace kernport::opencl {

/// The last three parameters of an entry point that enqueues.
struct Events {
  cl_uint count;
  const cl_event* wait_list;
  cl_event* result;

  /// Checks the wait list.
  void enqueue(Queue& queue, cl_command_type type, Work work = {}, bool blocking = false) const {
    require((count == 0) == (wait_list == nullptr), CL_INVALID_EVENT_WAIT_LIST);
    std::vector<Event*> events;
    for (cl_event handle : std::span(wait_list, count)) {
      events.push_back(&from<Event>(handle, CL_INVALID_EVENT_WAIT_LIST));
      require(events.back()->context.get() == queue.context.get(), CL_INVALID_CONTEXT);
    }
    Ref<Event> event = queue.enqueue(type, std::move(work), events, blocking);
    if (result != nullptr) *result = event.give_away();
  }
};

inline Memory& memory_for(const Queue& queue, cl_mem handle) {
  Memory& memory = from<Memory>(handle);
  require(memory.context.get() == queue.context.get(), CL_INVALID_CONTEXT);
  return memory;
}

inline Memory& buffer_for(const Queue& queue, cl_mem handle) {
  Memory& memory = memory_for(queue, handle);
  require(memory.is_buffer(), CL_INVALID_MEM_OBJECT);
  return memory;
}

inline void check_map_flags(cl_map_flags flags) {
  require((flags & ~cl_map_flags{CL_MAP_READ | CL_MAP_WRITE}) == 0 || flags == CL_MAP_WRITE_INVALIDATE_REGION,
          CL_INVALID_VALUE);
}

inline void check_migration_flags(cl_mem_migration_flags flags) {
  require((flags & ~cl_mem_migration_flags{CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED}) == 0,
          CL_INVALID_VALUE);
}

/// The host sees the object's own storage, so mapping moves no data.
inline void* enqueue_map(Queue& queue, cl_command_type type, Memory& memory, char* start, cl_map_flags flags,
                         bool blocking, const Events& events) {
  check_map_flags(flags);
  memory.require_host_access(flags & CL_MAP_READ, flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION));
  events.enqueue(queue, type, {}, blocking);
  memory.add_mapping(start);
  return start;
}

}  // namespace kernport::opencl
