#pragma once

#include <stop_token>

#include "harness/hsa-sim/fault.h"

namespace kernport::sim {

/// Checks `packet`, which is still in its queue, and runs its groups one after another. Throws a Fault.
void dispatch(const hsa_kernel_dispatch_packet_t& packet, const hsa_queue_t& queue, u64 index,
              const std::stop_token& stop);

}  // namespace kernport::sim
