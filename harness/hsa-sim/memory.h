// The simulated GPU's address space.
#pragma once

#include <memory>
#include <vector>

#include "harness/hsa-sim/fault.h"

namespace kernport::sim {

inline constexpr size_t kPage = 4096;

enum class Origin { Pool, ArgumentPool, Locked, Runtime };

struct Region {
  u64 address = 0;  // as the GPU sees it
  size_t size = 0;
  char* host = nullptr;
  Origin origin = Origin::Pool;
  bool is_granted = false;
  std::shared_ptr<void> mapping;
};

/// Returns zeroed memory that the host and the GPU know by one address. Only the runtime's own is granted at once.
char* allocate(size_t bytes, Origin origin);
void release(const void* pointer);
void grant(const void* pointer);
/// Returns the GPU's address for memory of the host, which as on a discrete GPU is not the host's.
void* lock(void* host, size_t bytes);
void unlock(void* host);

/// Checks the accesses of one dispatch, and keeps alive the regions that it has used.
class AddressSpace {
 public:
  /// Throws a Fault that names the cause unless all the bytes are in one granted region.
  const Region& region_of(u64 address, size_t bytes);

  char* translate(u64 address, size_t bytes) {
    const Region& region = region_of(address, bytes);
    return region.host + static_cast<i64>(address - region.address);
  }

 private:
  std::vector<Region> used_;
};

}  // namespace kernport::sim
