#include <deque>
#include <future>
#include <thread>

#include "runtime-shim/opencl/testing.h"

namespace kernport::opencl {
namespace {

class DriverQueue : public DriverTest {
 protected:
  /// Enqueues a host function, which `action` must outlive.
  cl_event call(cl_command_queue on, const std::function<void()>& action, const std::vector<cl_event>& after = {}) {
    return make(clReleaseEvent, [&](cl_int* error) {
      const auto* pointer = &action;
      cl_event event = nullptr;
      *error = clEnqueueNativeKernel(
          on, [](void* argument) { (**static_cast<std::function<void()>**>(argument))(); }, &pointer, sizeof(void*), 0,
          nullptr, nullptr, after.size(), after.empty() ? nullptr : after.data(), &event);
      return event;
    });
  }
  cl_event note(cl_command_queue on, int number, const std::vector<cl_event>& after = {}) {
    return call(on, actions.emplace_back([this, number] { order.push_back(number); }), after);
  }
  static cl_int status_of(cl_event event) {
    return info<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  }

  std::deque<std::function<void()>> actions;
  Ints order;
};

TEST_F(DriverQueue, KeepsOrderBehindAUserEvent) {
  cl_event gate = user_event();
  note(queue, 1, {gate});
  cl_event last = note(queue, 2);
  EXPECT_EQ(status_of(last), CL_QUEUED);
  ok(clSetUserEventStatus(gate, CL_COMPLETE));
  ok(clFinish(queue));
  EXPECT_EQ(order, (Ints{1, 2}));
  EXPECT_EQ(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
  EXPECT_EQ(clSetUserEventStatus(last, CL_COMPLETE), CL_INVALID_EVENT);
}

TEST_F(DriverQueue, OutOfOrderOvertakesUpToABarrier) {
  cl_command_queue free = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_event gate = user_event();
  note(free, 1, {gate});
  cl_event second = note(free, 2);
  ok(clEnqueueBarrierWithWaitList(free, 0, nullptr, nullptr));
  cl_event third = note(free, 3);
  ok(clWaitForEvents(1, &second));
  EXPECT_EQ(status_of(third), CL_QUEUED);
  ok(clSetUserEventStatus(gate, CL_COMPLETE));
  ok(clFinish(free));
  EXPECT_EQ(order, (Ints{2, 1, 3}));
}

TEST_F(DriverQueue, WaitsAcrossQueues) {
  cl_event gate = user_event();
  cl_event last = note(queue, 2, {note(new_queue(0), 1, {gate})});
  ok(clSetUserEventStatus(gate, CL_COMPLETE));
  ok(clWaitForEvents(1, &last));
  EXPECT_EQ(order, (Ints{1, 2}));
}

TEST_F(DriverQueue, FailureReachesOnlyThoseThatWaitForIt) {
  cl_event gate = user_event();
  cl_event doomed = note(queue, 1, {gate});
  note(queue, 2);
  ok(clSetUserEventStatus(gate, -5));
  EXPECT_EQ(clWaitForEvents(1, &doomed), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  int value = 0;
  EXPECT_EQ(clEnqueueReadBuffer(queue, buffer({1}), CL_TRUE, 0, sizeof value, &value, 1, &doomed, nullptr),
            CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(value, 0);
  EXPECT_EQ(order, Ints{2});
}

TEST_F(DriverQueue, RunsWhileTheHostGoesOn) {
  std::promise<void> started;
  std::promise<void> may_end;
  cl_event event = call(queue, actions.emplace_back([&] {
    started.set_value();
    may_end.get_future().wait();
  }));
  started.get_future().wait();
  EXPECT_EQ(status_of(event), CL_RUNNING);
  may_end.set_value();
  ok(clFinish(queue));
  EXPECT_EQ(status_of(event), CL_COMPLETE);
}

TEST_F(DriverQueue, CallsBackAtEachStatusEvenWhenLate) {
  static std::promise<void> done;
  const auto record = [](cl_event, cl_int status, void* list) { static_cast<Ints*>(list)->push_back(status); };
  cl_event gate = user_event();
  cl_event event = note(queue, 9, {gate});
  for (const cl_int status : {CL_SUBMITTED, CL_RUNNING, CL_COMPLETE})
    ok(clSetEventCallback(event, status, record, &order));
  ok(clSetEventCallback(event, CL_COMPLETE, [](cl_event, cl_int, void*) { done.set_value(); }, nullptr));
  ok(clSetUserEventStatus(gate, CL_COMPLETE));
  done.get_future().wait();
  ok(clSetEventCallback(event, CL_RUNNING, record, &order));
  EXPECT_EQ(order, (Ints{CL_SUBMITTED, CL_RUNNING, 9, CL_COMPLETE, CL_RUNNING}));
}

TEST_F(DriverQueue, ProfilesOnlyWhenAsked) {
  cl_command_queue profiled = new_queue(CL_QUEUE_PROFILING_ENABLE);
  cl_ulong earlier = 0;
  ok(clGetHostTimer(device, &earlier));
  cl_event event = note(profiled, 1);
  ok(clFinish(profiled));
  for (cl_profiling_info step = CL_PROFILING_COMMAND_QUEUED; step <= CL_PROFILING_COMMAND_COMPLETE; ++step) {
    const auto time = info<cl_ulong>(clGetEventProfilingInfo, event, step);
    EXPECT_GE(time, earlier);
    earlier = time;
  }
  event = note(queue, 2);
  ok(clFinish(queue));
  EXPECT_EQ(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof earlier, &earlier, nullptr),
            CL_PROFILING_INFO_NOT_AVAILABLE);
}

TEST_F(DriverQueue, TakesCommandsFromManyThreads) {
  int count = 0;
  std::function<void()> increment = [&] { ++count; };
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      const auto* pointer = &increment;
      for (int i = 0; i < 500; ++i) {
        ok(clEnqueueNativeKernel(
            queue, [](void* argument) { (**static_cast<std::function<void()>**>(argument))(); }, &pointer,
            sizeof(void*), 0, nullptr, nullptr, 0, nullptr, nullptr));
        if (i % 7 == 0) ok(clFinish(queue));
      }
    });
  }
  threads.clear();
  ok(clFinish(queue));
  EXPECT_EQ(count, 2000);
}

TEST_F(DriverQueue, RefusesBadWaitLists) {
  cl_context other = make(clReleaseContext, clCreateContext, nullptr, 1, &device, nullptr, nullptr);
  cl_event foreign = make(clReleaseEvent, clCreateUserEvent, other);
  auto* not_an_event = reinterpret_cast<cl_event>(context);
  EXPECT_EQ(clEnqueueMarkerWithWaitList(queue, 1, nullptr, nullptr), CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_EQ(clEnqueueMarkerWithWaitList(queue, 1, &not_an_event, nullptr), CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_EQ(clEnqueueMarkerWithWaitList(queue, 1, &foreign, nullptr), CL_INVALID_CONTEXT);
}

}  // namespace
}  // namespace kernport::opencl
