// Queues and their commands. All that changes in them is guarded by one lock, in queue.cpp.
#pragma once

#include <array>
#include <list>
#include <span>

#include "runtime-shim/opencl/core/context.h"

namespace kernport::opencl {

class Queue;
class Scheduler;

/// Nanoseconds on the clock of profiling and of clGetHostTimer.
cl_ulong now_ns();

/// A command, or a user event.
class Event : public Object<_cl_event, CL_INVALID_EVENT> {
 public:
  /// A user event.
  explicit Event(Context& context);
  Event(Queue& queue, cl_command_type type, Work work);
  ~Event() override;

  cl_int status() const { return status_.load(std::memory_order_acquire); }
  bool is_finished() const { return status() <= CL_COMPLETE; }
  /// When the command reached `status`, if its queue has profiling on.
  cl_ulong time_of(cl_int status) const { return times_[status]; }

  /// Returns the final status.
  cl_int wait();
  /// `callback` runs, under no lock, once the status is `status` or lower.
  void on_status(cl_int status, std::function<void(cl_int)> callback);
  /// Finishes a user event. False if it had finished already.
  bool finish_user_event(cl_int status);

  const Ref<Context> context;
  const Ref<Queue> queue;  // none for a user event
  const cl_command_type type;

 private:
  friend Scheduler;

  struct Dependent {
    Ref<Event> event;
    bool shares_failure;  // it named this event in its wait list
  };
  struct Callback {
    cl_int status;
    std::function<void(cl_int)> call;
  };

  std::atomic<cl_int> status_;
  std::array<cl_ulong, CL_QUEUED + 1> times_{};
  Work work_;
  size_t blockers_ = 0;
  bool is_doomed_ = false;
  std::vector<Dependent> dependents_;
  std::vector<Callback> callbacks_;
  std::list<Ref<Event>>::iterator place_in_queue_;
};

class Queue : public Object<_cl_command_queue, CL_INVALID_COMMAND_QUEUE> {
 public:
  static constexpr cl_command_queue_properties kSupportedFlags =
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

  Queue(Context& context, Device& device, cl_command_queue_properties flags,
        std::vector<cl_queue_properties> properties)
      : context(context), device(device), flags(flags), properties(std::move(properties)) {}

  /// Commands need no flush. A `blocking` one has finished on return, and throws if it failed.
  Ref<Event> enqueue(cl_command_type type, Work work, std::span<Event* const> wait_list, bool blocking);
  /// Waits for every command. Throws if one has failed since the last blocking call.
  void finish();

  const Ref<Context> context;
  Device& device;
  const cl_command_queue_properties flags;
  const std::vector<cl_queue_properties> properties;

 private:
  friend Scheduler;

  void report_failure();

  std::list<Ref<Event>> unfinished_;
  Event* barrier_ = nullptr;  // the unfinished command that all later ones follow
  std::atomic<cl_int> failure_ = CL_SUCCESS;
};

}  // namespace kernport::opencl
