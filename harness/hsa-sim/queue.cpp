#include "harness/hsa-sim/queue.h"

#include <fmt/format.h>

#include <cfenv>

#include "harness/hsa-sim/dispatch.h"
#include "harness/hsa-sim/memory.h"

namespace kernport::sim {
namespace {

constexpr std::chrono::nanoseconds kForever = std::chrono::hours(24 * 365);

hsa_kernel_dispatch_packet_t* packets_of(const hsa_queue_t& queue) {
  return static_cast<hsa_kernel_dispatch_packet_t*>(queue.base_address);
}

}  // namespace

void Signal::store(i64 value) {
  const std::lock_guard guard(mutex_);
  value_ = value;
  changed_.notify_all();
}

void Signal::decrement() {
  const std::lock_guard guard(mutex_);
  --value_;
  changed_.notify_all();
}

i64 Signal::wait(const std::function<bool(i64)>& is_wanted, std::chrono::nanoseconds limit,
                 const std::stop_token& stop) {
  std::unique_lock guard(mutex_);
  changed_.wait_for(guard, stop, std::min(limit, kForever), [&] { return is_wanted(value_); });
  return value_;
}

Queue::Queue(u32 size, hsa_queue_type32_t type, QueueCallback callback, void* data)
    : handle(reinterpret_cast<hsa_queue_t*>(allocate(sizeof(hsa_queue_t), Origin::Runtime))),
      callback_(callback),
      data_(data) {
  handle->type = type;
  handle->features = HSA_QUEUE_FEATURE_KERNEL_DISPATCH;
  handle->base_address = allocate(size * sizeof(hsa_kernel_dispatch_packet_t), Origin::Runtime);
  handle->doorbell_signal = doorbell_.handle();
  handle->size = size;
  handle->id = reinterpret_cast<u64>(this);
  for (u32 i = 0; i < size; ++i) packets_of(*handle)[i].header = HSA_PACKET_TYPE_INVALID;
  processor_ = std::jthread([this](const std::stop_token& stop) { process(stop); });
}

Queue::~Queue() {
  processor_ = {};
  release(handle->base_address);
  release(handle);
}

void Queue::process(const std::stop_token& stop) try {
  std::fesetenv(FE_DFL_ENV);  // the application's may flush denormals
  for (u64 index = 0; !stop.stop_requested();) {
    const i64 rung = doorbell_.wait([&](i64 value) { return value >= static_cast<i64>(index); }, kForever, stop);
    require(rung < static_cast<i64>(index + handle->size), HSA_STATUS_ERROR_INVALID_INDEX,
            "bad packet: it was written to a full queue");
    for (; static_cast<i64>(index) <= rung && !stop.stop_requested(); ++index) process_packet(index, stop);
  }
} catch (const Fault& fault) {
  fmt::print(stderr, "hsa-sim: {}\n", fault.message);
  if (callback_ == nullptr) std::abort();  // as ROCR does
  callback_(static_cast<hsa_status_t>(fault.status), handle, data_);
}

void Queue::process_packet(u64 index, const std::stop_token& stop) {
  hsa_kernel_dispatch_packet_t& packet = packets_of(*handle)[index % handle->size];
  const std::atomic_ref header(packet.header);
  // Another producer may have rung for a later packet.
  while ((header.load(std::memory_order_acquire) & 255) == HSA_PACKET_TYPE_INVALID) {
    if (stop.stop_requested()) return;
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  const auto scope = [&](unsigned shift) { return packet.header >> shift & 3; };
  require(scope(HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE) <= HSA_FENCE_SCOPE_SYSTEM &&
              scope(HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE) <= HSA_FENCE_SCOPE_SYSTEM && packet.header >> 13 == 0,
          HSA_STATUS_ERROR_INVALID_PACKET_FORMAT, "bad packet: its header is malformed");
  require((packet.header & 255) == HSA_PACKET_TYPE_KERNEL_DISPATCH, HSA_STATUS_ERROR_INVALID_PACKET_FORMAT,
          "bad packet: only kernel dispatches are simulated");
  dispatch(packet, *handle, index, stop);
  if (stop.stop_requested()) return;

  const hsa_signal_t completion = packet.completion_signal;
  header.store(HSA_PACKET_TYPE_INVALID, std::memory_order_release);
  read_index = index + 1;
  if (completion.handle != 0) Signal::from(completion).decrement();
}

}  // namespace kernport::sim
