// Queues, events, and the commands that only order other commands.
#include "runtime-shim/opencl/api/command.h"

namespace kernport::opencl {
namespace {

cl_command_queue new_queue(cl_context handle, cl_device_id device, cl_command_queue_properties flags,
                           std::vector<cl_queue_properties> properties) {
  Context& context = from<Context>(handle);
  Device& chosen = *choose_devices({&device, 1}, context.devices).front();
  require((flags & ~(Queue::kSupportedFlags | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT)) == 0, CL_INVALID_VALUE);
  require((flags & ~Queue::kSupportedFlags) == 0, CL_INVALID_QUEUE_PROPERTIES);
  return new Queue(context, chosen, flags, std::move(properties));
}

cl_command_queue create_queue(cl_context context, cl_device_id device, cl_command_queue_properties flags) {
  return new_queue(context, device, flags, {});
}

cl_command_queue create_queue_with_properties(cl_context context, cl_device_id device,
                                              const cl_queue_properties* list) {
  std::vector<cl_queue_properties> properties = copy_properties(list, CL_INVALID_VALUE);
  cl_command_queue_properties flags = 0;
  for (size_t i = 0; i + 1 < properties.size(); i += 2) {
    require(properties[i] != CL_QUEUE_SIZE, CL_INVALID_QUEUE_PROPERTIES);
    require(properties[i] == CL_QUEUE_PROPERTIES, CL_INVALID_VALUE);
    flags = properties[i + 1];
  }
  return new_queue(context, device, flags, std::move(properties));
}

void get_queue_info(cl_command_queue handle, cl_command_queue_info name, const Answer& answer) {
  const Queue& queue = from<Queue>(handle);
  switch (name) {
    case CL_QUEUE_CONTEXT: return answer.value<cl_context>(queue.context.get());
    case CL_QUEUE_DEVICE: return answer.value<cl_device_id>(&queue.device);
    case CL_QUEUE_REFERENCE_COUNT: return answer.value<cl_uint>(queue.reference_count());
    case CL_QUEUE_PROPERTIES: return answer.value<cl_command_queue_properties>(queue.flags);
    case CL_QUEUE_PROPERTIES_ARRAY: return answer.list(queue.properties);
    case CL_QUEUE_DEVICE_DEFAULT: return answer.value<cl_command_queue>(nullptr);
    case CL_QUEUE_SIZE: throw ApiError{CL_INVALID_COMMAND_QUEUE};
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

void flush(cl_command_queue queue) { from<Queue>(queue); }

void finish(cl_command_queue queue) { from<Queue>(queue).finish(); }

template <cl_command_type kType>
void enqueue_ordering(cl_command_queue queue, cl_uint count, const cl_event* wait_list, cl_event* event) {
  Events{count, wait_list, event}.enqueue(from<Queue>(queue), kType);
}

void enqueue_marker(cl_command_queue queue, cl_event* event) {
  from<Queue>(queue);
  require(event != nullptr, CL_INVALID_VALUE);
  enqueue_ordering<CL_COMMAND_MARKER>(queue, 0, nullptr, event);
}

void enqueue_barrier(cl_command_queue queue) { enqueue_ordering<CL_COMMAND_BARRIER>(queue, 0, nullptr, nullptr); }

std::vector<Ref<Event>> checked_events(cl_uint count, const cl_event* list) {
  require(count != 0 && list != nullptr, CL_INVALID_VALUE);
  std::vector<Ref<Event>> events;
  for (cl_event handle : std::span(list, count)) {
    events.emplace_back(from<Event>(handle));
    require(events.back()->context.get() == events.front()->context.get(), CL_INVALID_CONTEXT);
  }
  return events;
}

void enqueue_wait_for_events(cl_command_queue queue, cl_uint count, const cl_event* list) {
  from<Queue>(queue);
  checked_events(count, list);
  enqueue_ordering<CL_COMMAND_BARRIER>(queue, count, list, nullptr);
}

void wait_for_events(cl_uint count, const cl_event* list) {
  bool all_complete = true;
  for (const Ref<Event>& event : checked_events(count, list)) all_complete &= event->wait() == CL_COMPLETE;
  require(all_complete, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

cl_event create_user_event(cl_context context) { return new Event(from<Context>(context)); }

void set_user_event_status(cl_event handle, cl_int status) {
  Event& event = from<Event>(handle);
  require(event.type == CL_COMMAND_USER, CL_INVALID_EVENT);
  require(status <= CL_COMPLETE, CL_INVALID_VALUE);
  require(event.finish_user_event(status), CL_INVALID_OPERATION);
}

void set_event_callback(cl_event handle, cl_int status, void (*callback)(cl_event, cl_int, void*), void* user_data) {
  Event& event = from<Event>(handle);
  require(callback != nullptr && status >= CL_COMPLETE && status <= CL_SUBMITTED, CL_INVALID_VALUE);
  event.on_status(status, [=](cl_int reached) { callback(handle, reached, user_data); });
}

void get_event_info(cl_event handle, cl_event_info name, const Answer& answer) {
  const Event& event = from<Event>(handle);
  switch (name) {
    case CL_EVENT_COMMAND_QUEUE: return answer.value<cl_command_queue>(event.queue.get());
    case CL_EVENT_CONTEXT: return answer.value<cl_context>(event.context.get());
    case CL_EVENT_COMMAND_TYPE: return answer.value<cl_command_type>(event.type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS: return answer.value<cl_int>(event.status());
    case CL_EVENT_REFERENCE_COUNT: return answer.value<cl_uint>(event.reference_count());
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

void get_profiling_info(cl_event handle, cl_profiling_info name, const Answer& answer) {
  const Event& event = from<Event>(handle);
  require(event.queue && (event.queue->flags & CL_QUEUE_PROFILING_ENABLE) && event.status() == CL_COMPLETE,
          CL_PROFILING_INFO_NOT_AVAILABLE);
  switch (name) {
    case CL_PROFILING_COMMAND_QUEUED: return answer.value<cl_ulong>(event.time_of(CL_QUEUED));
    case CL_PROFILING_COMMAND_SUBMIT: return answer.value<cl_ulong>(event.time_of(CL_SUBMITTED));
    case CL_PROFILING_COMMAND_START: return answer.value<cl_ulong>(event.time_of(CL_RUNNING));
    case CL_PROFILING_COMMAND_END:
    case CL_PROFILING_COMMAND_COMPLETE: return answer.value<cl_ulong>(event.time_of(CL_COMPLETE));
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

}  // namespace

void add_queue_entries(cl_icd_dispatch& table) {
  table.clCreateCommandQueue = kEntry<create_queue>;
  table.clCreateCommandQueueWithProperties = kEntry<create_queue_with_properties>;
  table.clRetainCommandQueue = kEntry<retain<Queue>>;
  table.clReleaseCommandQueue = kEntry<release<Queue>>;
  table.clGetCommandQueueInfo = kQuery<get_queue_info>;
  table.clFlush = kEntry<flush>;
  table.clFinish = kEntry<finish>;
  table.clEnqueueMarker = kEntry<enqueue_marker>;
  table.clEnqueueMarkerWithWaitList = kEntry<enqueue_ordering<CL_COMMAND_MARKER>>;
  table.clEnqueueBarrier = kEntry<enqueue_barrier>;
  table.clEnqueueBarrierWithWaitList = kEntry<enqueue_ordering<CL_COMMAND_BARRIER>>;
  table.clEnqueueWaitForEvents = kEntry<enqueue_wait_for_events>;
  table.clWaitForEvents = kEntry<wait_for_events>;
  table.clCreateUserEvent = kEntry<create_user_event>;
  table.clSetUserEventStatus = kEntry<set_user_event_status>;
  table.clSetEventCallback = kEntry<set_event_callback>;
  table.clRetainEvent = kEntry<retain<Event>>;
  table.clReleaseEvent = kEntry<release<Event>>;
  table.clGetEventInfo = kQuery<get_event_info>;
  table.clGetEventProfilingInfo = kQuery<get_profiling_info>;
}

}  // namespace kernport::opencl
