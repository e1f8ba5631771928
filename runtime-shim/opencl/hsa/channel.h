#pragma once

#include <atomic>

#include "runtime-shim/opencl/hsa/runtime.h"

namespace kernport::opencl {

/// An AQL queue with what one launch needs. It runs one kernel at a time, so a fault fails no other.
class Channel {
 public:
  Channel(HsaRuntime& runtime, hsa_agent_t gpu);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  /// These are kept from one launch to the next.
  char* argument_memory(size_t bytes) { return at_least(bytes, arguments_, HsaRuntime::Use::Arguments); }
  char* print_memory(size_t bytes) { return at_least(bytes, prints_, HsaRuntime::Use::Buffer); }

  /// Fills in the packet's header and signal, and waits for the kernel. After a failure the channel is of no use.
  hsa_status_t run(hsa_kernel_dispatch_packet_t packet);

 private:
  struct Block {
    std::shared_ptr<char> memory;
    size_t bytes = 0;
  };

  char* at_least(size_t bytes, Block& block, HsaRuntime::Use use);

  HsaRuntime& runtime_;
  hsa_signal_t done_{};
  hsa_queue_t* queue_ = nullptr;
  std::atomic<hsa_status_t> failure_ = HSA_STATUS_SUCCESS;
  Block arguments_;
  Block prints_;
};

/// One GPU, and its channels that are idle.
class Gpu {
 public:
  Gpu(HsaRuntime& runtime, hsa_agent_t agent);

  std::unique_ptr<Channel> take_channel();
  void give_back(std::unique_ptr<Channel> channel);

  HsaRuntime& runtime;
  const hsa_agent_t agent;

 private:
  const int process_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Channel>> idle_;
};

}  // namespace kernport::opencl
