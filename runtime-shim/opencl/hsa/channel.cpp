#include "runtime-shim/opencl/hsa/channel.h"

#include <unistd.h>

#include <cstring>
#include <thread>

namespace kernport::opencl {
namespace {

/// In ticks of the system's clock, which are 1 to 10 ns. A queue that fails never completes its signal.
constexpr uint64_t kTicksBetweenChecks = 10'000'000;

/// The fences make the host's writes visible to the kernel, and the kernel's to the host.
constexpr uint32_t kHeader = HSA_PACKET_TYPE_KERNEL_DISPATCH << HSA_PACKET_HEADER_TYPE |
                             1 << HSA_PACKET_HEADER_BARRIER |
                             HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                             HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;

}  // namespace

Channel::Channel(HsaRuntime& runtime, hsa_agent_t gpu) : runtime_(runtime) {
  const auto size = runtime.property<uint32_t>(gpu, HSA_AGENT_INFO_QUEUE_MIN_SIZE);
  runtime.check(runtime.signal_create(0, 0, nullptr, &done_), "create a signal");
  const auto on_failure = [](hsa_status_t status, hsa_queue_t*, void* self) {
    static_cast<Channel*>(self)->failure_ = status;
  };
  // With no sizes given, the runtime provides scratch when a packet asks for it.
  const hsa_status_t status =
      runtime.queue_create(gpu, size, HSA_QUEUE_TYPE_SINGLE, on_failure, this, UINT32_MAX, UINT32_MAX, &queue_);
  if (status != HSA_STATUS_SUCCESS) runtime.signal_destroy(done_);
  runtime.check(status, "create a queue");
}

Channel::~Channel() {
  runtime_.queue_destroy(queue_);
  runtime_.signal_destroy(done_);
}

char* Channel::at_least(size_t bytes, Block& block, HsaRuntime::Use use) {
  if (bytes <= block.bytes) return block.memory.get();
  std::shared_ptr<char> memory = runtime_.allocate(bytes, use);
  if (memory == nullptr) throw std::bad_alloc();
  block = {std::move(memory), bytes};
  return block.memory.get();
}

hsa_status_t Channel::run(hsa_kernel_dispatch_packet_t packet) {
  packet.completion_signal = done_;
  runtime_.signal_store_screlease(done_, 1);
  const uint64_t index = runtime_.queue_add_write_index_relaxed(queue_, 1);
  while (index - runtime_.queue_load_read_index_scacquire(queue_) >= queue_->size) std::this_thread::yield();

  // The GPU may take the packet as soon as its first word is valid.
  auto* slot = static_cast<uint32_t*>(queue_->base_address) + index % queue_->size * (sizeof packet / 4);
  std::memcpy(slot + 1, reinterpret_cast<const char*>(&packet) + 4, sizeof packet - 4);
  std::atomic_ref(*slot).store(kHeader | uint32_t{packet.setup} << 16, std::memory_order_release);
  runtime_.signal_store_screlease(queue_->doorbell_signal, static_cast<hsa_signal_value_t>(index));

  while (failure_ == HSA_STATUS_SUCCESS &&
         runtime_.signal_wait_scacquire(done_, HSA_SIGNAL_CONDITION_LT, 1, kTicksBetweenChecks,
                                        HSA_WAIT_STATE_BLOCKED) > 0) {
  }
  return failure_;
}

Gpu::Gpu(HsaRuntime& runtime, hsa_agent_t agent) : runtime(runtime), agent(agent), process_(getpid()) {}

std::unique_ptr<Channel> Gpu::take_channel() {
  if (getpid() != process_) throw std::runtime_error("an HSA device cannot be used after fork");
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) return std::make_unique<Channel>(runtime, agent);
  std::unique_ptr<Channel> channel = std::move(idle_.back());
  idle_.pop_back();
  return channel;
}

void Gpu::give_back(std::unique_ptr<Channel> channel) {
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(channel));
}

}  // namespace kernport::opencl
