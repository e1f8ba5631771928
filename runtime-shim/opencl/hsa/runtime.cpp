#include "runtime-shim/opencl/hsa/runtime.h"

#include <dlfcn.h>

#include <stdexcept>

namespace kernport::opencl {
namespace {

template <class Handle>
hsa_status_t append(Handle handle, void* list) {
  static_cast<std::vector<Handle>*>(list)->push_back(handle);
  return HSA_STATUS_SUCCESS;
}

template <class Function>
void find_function(void* library, const char* name, Function& function) {
  function = reinterpret_cast<Function>(dlsym(library, name));
  if (function == nullptr) throw std::runtime_error(std::string("the HSA runtime is too old to have ") + name);
}

}  // namespace

HsaRuntime::HsaRuntime(const std::string& library) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw std::runtime_error(std::string("the HSA runtime cannot be loaded: ") + dlerror());
#define KERNPORT_FIND(name) find_function(handle, "hsa_" #name, name);
  KERNPORT_HSA_FUNCTIONS(KERNPORT_FIND)
#undef KERNPORT_FIND

  const hsa_status_t status = init();
  if (status == HSA_STATUS_ERROR_OUT_OF_RESOURCES) {  // what ROCR says when it cannot open the kernel's driver
    throw std::runtime_error("the HSA runtime found no AMD GPU, or may not open /dev/kfd");
  }
  check(status, "start");

  std::vector<hsa_agent_t> agents;
  check(iterate_agents(append, &agents), "list the agents");
  for (const hsa_agent_t agent : agents) {
    const auto type = property<hsa_device_type_t>(agent, HSA_AGENT_INFO_DEVICE);
    if (type == HSA_DEVICE_TYPE_GPU) gpus_.push_back(agent);
    if (type == HSA_DEVICE_TYPE_CPU && pools_.size() < 2) choose_pools(agent);
  }
  if (gpus_.empty()) throw std::runtime_error("the HSA runtime lists no GPU");
  if (pools_.size() < 2) throw std::runtime_error("the HSA runtime offers no pool in the host's memory");
}

void HsaRuntime::choose_pools(hsa_agent_t cpu) {
  std::vector<hsa_amd_memory_pool_t> pools;
  check(amd_agent_iterate_memory_pools(cpu, append, &pools), "list the memory pools");
  for (const hsa_amd_memory_pool_t pool : pools) {
    uint32_t flags = 0;  // stays so for a pool that is not global
    amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &flags);
    if (flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT) pools_.emplace(Use::Arguments, pool);
    // A discrete GPU caches only coarse-grained memory, and can do every atomic only there. An APU has no such pool.
    if (flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED) pools_[Use::Buffer] = pool;
    if (flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED) pools_.emplace(Use::Buffer, pool);
  }
}

void HsaRuntime::check(hsa_status_t status, const std::string& action) const {
  if (status == HSA_STATUS_SUCCESS) return;
  const char* text = "unknown error";
  status_string(status, &text);
  throw std::runtime_error("HSA cannot " + action + ": " + text);
}

size_t HsaRuntime::memory_bytes() const {
  size_t bytes = 0;
  check(amd_memory_pool_get_info(pools_.at(Use::Buffer), HSA_AMD_MEMORY_POOL_INFO_SIZE, &bytes), "query a pool");
  return bytes;
}

std::shared_ptr<char> HsaRuntime::allocate(size_t bytes, Use use) {
  void* start = nullptr;
  if (amd_memory_pool_allocate(pools_.at(use), bytes, 0, &start) != HSA_STATUS_SUCCESS) return nullptr;
  std::shared_ptr<char> memory(static_cast<char*>(start), [this](char* pointer) {
    const std::lock_guard lock(mutex_);
    allocations_.erase(pointer);
    amd_memory_pool_free(pointer);
  });
  if (amd_agents_allow_access(gpus_.size(), gpus_.data(), nullptr, start) != HSA_STATUS_SUCCESS) return nullptr;
  const std::lock_guard lock(mutex_);
  allocations_[memory.get()] = bytes;
  return memory;
}

bool HsaRuntime::has_allocated(const void* pointer) const {
  const std::lock_guard lock(mutex_);
  const auto after = allocations_.upper_bound(static_cast<const char*>(pointer));
  return after != allocations_.begin() && pointer < std::prev(after)->first + std::prev(after)->second;
}

std::shared_ptr<char> HsaRuntime::pin(const void* start, size_t bytes) {
  void* host = const_cast<void*>(start);
  void* address = nullptr;
  check(amd_memory_lock_to_pool(host, bytes, nullptr, 0, pools_.at(Use::Buffer), 0, &address), "pin the host's memory");
  return {static_cast<char*>(address), [this, host](char*) { amd_memory_unlock(host); }};
}

}  // namespace kernport::opencl
