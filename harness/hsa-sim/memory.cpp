#include "harness/hsa-sim/memory.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace kernport::sim {
namespace {

/// Hardware protects whole pages. This is stricter, yet allows the wide loads that compilers make of a last element.
constexpr u64 kGranule = 64;

std::mutex mutex;
std::map<u64, Region>& regions = *new std::map<u64, Region>;  // queues may outlive static destructors

u64 start_of(const Region& region) { return region.address / kGranule * kGranule; }

bool holds(const Region& region, u64 address, size_t bytes) {
  const u64 end = round_up(region.address + region.size, kGranule);
  return address >= start_of(region) && address < end && bytes <= end - address;
}

/// With unused pages after it, so that a small overrun does not land in the next region.
std::shared_ptr<void> map_pages(size_t bytes, int protection) {
  const size_t length = bytes + 16 * kPage;
  void* start = mmap(nullptr, length, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(length > bytes && start != MAP_FAILED, HSA_STATUS_ERROR_OUT_OF_RESOURCES);
  return {start, [length](void* pages) { munmap(pages, length); }};
}

void add(Region region) {
  const std::lock_guard guard(mutex);
  const u64 start = start_of(region);
  regions[start] = std::move(region);
}

Region& allocation_at(const void* pointer) {
  const auto found = regions.find(reinterpret_cast<u64>(pointer));
  require(found != regions.end() && found->second.origin != Origin::Locked, HSA_STATUS_ERROR_INVALID_ALLOCATION);
  return found->second;
}

}  // namespace

char* allocate(size_t bytes, Origin origin) {
  std::shared_ptr<void> mapping = map_pages(bytes, PROT_READ | PROT_WRITE);
  char* start = static_cast<char*>(mapping.get());
  add({reinterpret_cast<u64>(start), bytes, start, origin, origin == Origin::Runtime, std::move(mapping)});
  return start;
}

void release(const void* pointer) {
  const std::lock_guard guard(mutex);
  regions.erase(start_of(allocation_at(pointer)));
}

void grant(const void* pointer) {
  const std::lock_guard guard(mutex);
  allocation_at(pointer).is_granted = true;
}

void* lock(void* host, size_t bytes) {
  std::shared_ptr<void> mapping = map_pages(bytes, PROT_NONE);
  const u64 address = reinterpret_cast<u64>(mapping.get()) + reinterpret_cast<u64>(host) % kPage;
  add({address, bytes, static_cast<char*>(host), Origin::Locked, true, std::move(mapping)});
  return reinterpret_cast<void*>(address);
}

void unlock(void* host) {
  const std::lock_guard guard(mutex);
  const auto found = std::ranges::find_if(
      regions, [&](const auto& entry) { return entry.second.origin == Origin::Locked && entry.second.host == host; });
  require(found != regions.end(), HSA_STATUS_ERROR_INVALID_ARGUMENT);
  regions.erase(found);
}

const Region& AddressSpace::region_of(u64 address, size_t bytes) {
  for (const Region& region : used_) {
    if (holds(region, address, bytes)) return region;
  }
  const std::lock_guard guard(mutex);
  const auto after = regions.upper_bound(address);
  const Region* region = after == regions.begin() ? nullptr : &std::prev(after)->second;
  std::string problem = "which the HSA runtime neither allocated nor locked";
  if (region != nullptr && holds(*region, address, bytes)) {
    if (region->is_granted) return used_.emplace_back(*region);
    problem = "in an allocation that was not granted with hsa_amd_agents_allow_access";
  } else if (region != nullptr && address - region->address < region->size + kPage) {
    problem = fmt::format("at offset {} of an allocation of {} bytes", address - region->address, region->size);
  }
  throw Fault{HSA_STATUS_ERROR_MEMORY_FAULT,
              fmt::format("memory fault: {} bytes at {:#x}, {}", bytes, address, problem)};
}

}  // namespace kernport::sim
