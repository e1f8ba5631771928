// The HSA runtime library, which is loaded when first needed and never shut down: other code may be using it too.
#pragma once

#include <hsa/hsa_ext_amd.h>

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace kernport::opencl {

// clang-format off
#define KERNPORT_HSA_FUNCTIONS(X) \
  X(init) X(status_string) X(iterate_agents) X(agent_get_info) \
  X(amd_agent_iterate_memory_pools) X(amd_memory_pool_get_info) X(amd_memory_pool_allocate) X(amd_memory_pool_free) \
  X(amd_agents_allow_access) X(amd_memory_lock_to_pool) X(amd_memory_unlock) \
  X(code_object_reader_create_from_memory) X(code_object_reader_destroy) X(executable_create_alt) \
  X(executable_load_agent_code_object) X(executable_freeze) X(executable_destroy) X(executable_get_symbol_by_name) \
  X(executable_symbol_get_info) \
  X(signal_create) X(signal_destroy) X(signal_store_screlease) X(signal_wait_scacquire) \
  X(queue_create) X(queue_destroy) X(queue_load_read_index_scacquire) X(queue_add_write_index_relaxed)
// clang-format on

/// Any threads may call it at once.
class HsaRuntime {
 public:
  enum class Use {
    Buffer,     // coherent with the host between kernels
    Arguments,  // read by the GPU without caching
  };

  /// Throws std::runtime_error with the reason why there is no GPU to use.
  explicit HsaRuntime(const std::string& library);

  // NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member
#define KERNPORT_DECLARE(name) decltype(&hsa_##name) name = nullptr;
  KERNPORT_HSA_FUNCTIONS(KERNPORT_DECLARE)
#undef KERNPORT_DECLARE

  /// Throws std::runtime_error unless `status` is success.
  void check(hsa_status_t status, const std::string& action) const;

  template <class T>
  T property(hsa_agent_t agent, int attribute) const {
    T value{};
    check(agent_get_info(agent, static_cast<hsa_agent_info_t>(attribute), &value), "query an agent");
    return value;
  }

  const std::vector<hsa_agent_t>& gpus() const { return gpus_; }
  size_t memory_bytes() const;

  /// Memory that the host and all GPUs know by one address. Null when it has run out.
  std::shared_ptr<char> allocate(size_t bytes, Use use);
  bool has_allocated(const void* pointer) const;
  /// Lets the GPUs reach other memory of the host, at the address that the result holds.
  std::shared_ptr<char> pin(const void* start, size_t bytes);

 private:
  void choose_pools(hsa_agent_t cpu);

  std::vector<hsa_agent_t> gpus_;
  std::map<Use, hsa_amd_memory_pool_t> pools_;
  mutable std::mutex mutex_;
  std::map<const char*, size_t> allocations_;
};

}  // namespace kernport::opencl
