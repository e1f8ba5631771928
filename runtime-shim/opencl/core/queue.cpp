#include "runtime-shim/opencl/core/queue.h"

#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <deque>
#include <thread>

namespace kernport::opencl {

/// Runs each command once those that it follows have finished. Waking a thread costs more than a small kernel
/// does, so a brief command runs in the thread that enqueues it, and a thread that waits for a queue runs that
/// queue's commands itself. One background thread runs whatever is left.
class Scheduler {
 public:
  /// Never destroyed: the application may call OpenCL from its own static destructors.
  static Scheduler& instance() {
    static Scheduler& scheduler = *new Scheduler;
    return scheduler;
  }

  void submit(Event& command, std::span<Event* const> wait_list, bool blocking) {
    Queue& queue = *command.queue;
    stamp(command, CL_QUEUED);
    Lock lock(mutex_);
    for (Event* event : wait_list) follow(command, *event, true);
    const bool is_barrier = command.type == CL_COMMAND_BARRIER;
    const bool in_order = (queue.flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
    if (!in_order && wait_list.empty() && (is_barrier || command.type == CL_COMMAND_MARKER)) {
      for (const Ref<Event>& earlier : queue.unfinished_) follow(command, *earlier, false);
    } else if (queue.barrier_ != nullptr) {
      follow(command, *queue.barrier_, false);
    }
    if (in_order || is_barrier) queue.barrier_ = &command;
    command.place_in_queue_ = queue.unfinished_.emplace(queue.unfinished_.end(), command);

    if (command.blockers_ != 0) return;
    if (blocking || command.work_.is_brief) {
      run(command, lock);
    } else {
      make_ready(command);
    }
    hand_over();
  }

  void wait(Event& event) {
    Lock lock(mutex_);
    wait(event, lock);
  }

  void wait(Queue& queue) {
    std::vector<Ref<Event>> commands;
    Lock lock(mutex_);
    commands.assign(queue.unfinished_.rbegin(), queue.unfinished_.rend());
    for (const Ref<Event>& command : commands) wait(*command, lock);
  }

  /// False, with `callback` left alone, when the event is past its status already.
  bool defer(Event& event, Event::Callback& callback) {
    const Lock lock(mutex_);
    if (event.status() <= callback.status) return false;
    event.callbacks_.push_back(std::move(callback));
    return true;
  }

  bool finish_user_event(Event& event, cl_int status) {
    Lock lock(mutex_);
    if (event.is_finished()) return false;
    finish(event, status, lock);
    return true;
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  Scheduler() {
    pthread_atfork([] { instance().before_fork(); }, [] { instance().mutex_.unlock(); },
                   [] { instance().after_fork_in_child(); });
  }

  static void stamp(Event& event, cl_int status) {
    if (event.queue && (event.queue->flags & CL_QUEUE_PROFILING_ENABLE) != 0) event.times_[status] = now_ns();
  }

  static void follow(Event& command, Event& earlier, bool shares_failure) {
    if (earlier.is_finished()) {
      command.is_doomed_ |= shares_failure && earlier.status() < 0;
    } else {
      earlier.dependents_.push_back({Ref(command), shares_failure});
      ++command.blockers_;
    }
  }

  void make_ready(Event& command) {
    stamp(command, CL_SUBMITTED);
    command.status_.store(CL_SUBMITTED, std::memory_order_release);
    ready_.emplace_back(command);
  }

  /// Runs the first ready command of `queue`, or of any queue if that is null.
  bool run_next(const Queue* queue, Lock& lock) {
    const auto found =
        std::ranges::find_if(ready_, [&](const Ref<Event>& event) { return !queue || event->queue.get() == queue; });
    if (found == ready_.end()) return false;
    Ref<Event> command = std::move(*found);
    ready_.erase(found);
    hand_over();
    run(*command, lock);
    // The last reference may take a context, and the user's callback for that, with it.
    lock.unlock();
    command = {};
    lock.lock();
    return true;
  }

  void wait(Event& event, Lock& lock) {
    while (!event.is_finished()) {
      if (event.queue && run_next(is_exiting_ ? nullptr : event.queue.get(), lock)) continue;
      hand_over();
      progress_.wait(lock);
    }
    hand_over();
  }

  void run(Event& command, Lock& lock) {
    if (command.status() == CL_QUEUED) stamp(command, CL_SUBMITTED);
    cl_int status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    if (!command.is_doomed_) advance(command, CL_RUNNING, lock);
    ++running_;
    ++running_here;
    lock.unlock();
    if (!command.is_doomed_) status = perform(command);
    command.work_ = {};
    lock.lock();
    --running_here;
    --running_;
    finish(command, status, lock);
  }

  static cl_int perform(Event& command) {
    try {
      stamp(command, CL_RUNNING);
      if (command.work_.run) command.work_.run();
      stamp(command, CL_COMPLETE);
      return CL_COMPLETE;
    } catch (...) {
      return command.queue->failure_ = current_error();
    }
  }

  /// The caller holds a reference to `event`.
  void finish(Event& event, cl_int status, Lock& lock) {
    for (const Event::Dependent& dependent : std::exchange(event.dependents_, {})) {
      dependent.event->is_doomed_ |= dependent.shares_failure && status < 0;
      if (--dependent.event->blockers_ == 0) make_ready(*dependent.event);
    }
    if (event.queue) {
      if (event.queue->barrier_ == &event) event.queue->barrier_ = nullptr;
      event.queue->unfinished_.erase(event.place_in_queue_);
    } else {
      hand_over();
    }
    progress_.notify_all();
    advance(event, status, lock);
  }

  void advance(Event& event, cl_int status, Lock& lock) {
    event.status_.store(status, std::memory_order_release);
    if (event.callbacks_.empty()) return;
    std::vector<Event::Callback> due;
    for (Event::Callback& callback : std::exchange(event.callbacks_, {})) {
      (status <= callback.status ? due : event.callbacks_).push_back(std::move(callback));
    }
    hand_over();
    lock.unlock();
    for (const Event::Callback& callback : due) callback.call(status < 0 ? status : callback.status);
    lock.lock();
  }

  /// Leaves the ready commands to the background thread.
  void hand_over() {
    if (ready_.empty() || is_exiting_) return;
    if (!has_thread_) start_thread();
    work_ready_.notify_one();
  }

  void start_thread() {
    // The application's handlers expect its own threads; a fault in a kernel must still be delivered.
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGPROF}) sigdelset(&blocked, fault);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    std::thread([this] {
      Lock lock(mutex_);
      while (true) {
        if (is_exiting_ || !run_next(nullptr, lock)) work_ready_.wait(lock);
      }
    }).detach();
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
    has_thread_ = true;
    std::atexit([] { instance().before_exit(); });
  }

  /// Lets a running command end before what it uses is destroyed, but not one that never would.
  void before_exit() {
    Lock lock(mutex_);
    is_exiting_ = true;
    progress_.wait_for(lock, std::chrono::seconds(2), [&] { return running_ == running_here; });
  }

  /// A command that another thread had half run would never finish in the child.
  void before_fork() {
    Lock lock(mutex_);
    progress_.wait(lock, [&] { return running_ == running_here; });
    lock.release();
  }

  void after_fork_in_child() {
    // These may record waiting threads that the child does not have.
    std::construct_at(&progress_);
    std::construct_at(&work_ready_);
    has_thread_ = false;
    mutex_.unlock();
  }

  static inline thread_local size_t running_here = 0;

  std::mutex mutex_;
  std::condition_variable progress_;
  std::condition_variable work_ready_;
  std::deque<Ref<Event>> ready_;
  size_t running_ = 0;
  bool has_thread_ = false;
  bool is_exiting_ = false;
};

cl_ulong now_ns() { return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1); }

Event::Event(Context& context) : context(context), type(CL_COMMAND_USER), status_(CL_SUBMITTED) {}

Event::Event(Queue& queue, cl_command_type type, Work work)
    : context(queue.context), queue(queue), type(type), status_(CL_QUEUED), work_(std::move(work)) {}

Event::~Event() = default;

cl_int Event::wait() {
  if (!is_finished()) Scheduler::instance().wait(*this);
  return status();
}

void Event::on_status(cl_int status, std::function<void(cl_int)> callback) {
  Callback pending{status, std::move(callback)};
  if (!Scheduler::instance().defer(*this, pending)) pending.call(this->status() < 0 ? this->status() : status);
}

bool Event::finish_user_event(cl_int status) {
  const Ref self(*this);
  return Scheduler::instance().finish_user_event(*this, status);
}

Ref<Event> Queue::enqueue(cl_command_type type, Work work, std::span<Event* const> wait_list, bool blocking) {
  auto command = Ref<Event>::make(*this, type, std::move(work));
  Scheduler::instance().submit(*command, wait_list, blocking);
  if (blocking) {
    const cl_int status = command->wait();
    report_failure();
    require(status == CL_COMPLETE, status);
  }
  return command;
}

void Queue::finish() {
  Scheduler::instance().wait(*this);
  report_failure();
}

void Queue::report_failure() {
  if (failure_ != CL_SUCCESS) throw ApiError{failure_.exchange(CL_SUCCESS)};
}

}  // namespace kernport::opencl
