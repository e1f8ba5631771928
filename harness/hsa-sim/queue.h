// Signals, and AQL queues with their packet processors.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "harness/hsa-sim/fault.h"

namespace kernport::sim {

class Signal {
 public:
  explicit Signal(i64 value) : value_(value) {}

  static Signal& from(hsa_signal_t handle) { return *reinterpret_cast<Signal*>(handle.handle); }
  hsa_signal_t handle() { return {reinterpret_cast<u64>(this)}; }

  void store(i64 value);
  void decrement();
  /// Returns the value once `is_wanted` holds of it, or the time is up, or a stop is requested.
  i64 wait(const std::function<bool(i64)>& is_wanted, std::chrono::nanoseconds limit, const std::stop_token& stop = {});

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  i64 value_;
};

using QueueCallback = void (*)(hsa_status_t, hsa_queue_t*, void*);

/// After a fault it takes no more packets, and as in ROCR the packet's signal is not completed.
class Queue {
 public:
  Queue(u32 size, hsa_queue_type32_t type, QueueCallback callback, void* data);
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  ~Queue();

  static Queue& from(const hsa_queue_t* handle) { return *reinterpret_cast<Queue*>(handle->id); }

  hsa_queue_t* const handle;  // in memory that kernels can read, as the packets are
  std::atomic<u64> write_index = 0;
  std::atomic<u64> read_index = 0;

 private:
  void process(const std::stop_token& stop);
  void process_packet(u64 index, const std::stop_token& stop);

  const QueueCallback callback_;
  void* const data_;
  Signal doorbell_{-1};
  std::jthread processor_;
};

}  // namespace kernport::sim
