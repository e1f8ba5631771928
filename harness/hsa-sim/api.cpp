// The part of the HSA API that dispatching kernels needs. The system is a CPU and one discrete gfx1030, and the
// pools, limits and error codes are those that ROCR gives for such a system.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "harness/hsa-sim/loader.h"
#include "harness/hsa-sim/memory.h"
#include "harness/hsa-sim/queue.h"

using namespace kernport::sim;

namespace {

constexpr hsa_agent_t kCpu = {1};
constexpr hsa_agent_t kGpu = {2};
constexpr u32 kMinQueueSize = 64;
constexpr u32 kMaxQueueSize = 1 << 17;
constexpr size_t kPoolBytes = size_t{4} << 30;
/// A pool's handle is its flags. All three are in the host's memory.
constexpr u64 kPools[] = {HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED,
                          HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED | HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT,
                          HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED};

std::atomic<int> open_count = 0;

template <class Body>
hsa_status_t call(Body body) try {
  require(open_count > 0, HSA_STATUS_ERROR_NOT_INITIALIZED);
  body();
  return HSA_STATUS_SUCCESS;
} catch (const Fault& fault) {
  if (!fault.message.empty()) fmt::print(stderr, "hsa-sim: {}\n", fault.message);
  return static_cast<hsa_status_t>(fault.status);
}

template <class T>
void answer(void* target, std::type_identity_t<T> value) {
  std::memcpy(target, &value, sizeof value);
}

void answer_name(void* target, const char* name) { std::strncpy(static_cast<char*>(target), name, 64); }

[[noreturn]] void unknown_query(int attribute) {
  throw Fault{HSA_STATUS_ERROR_INVALID_ARGUMENT, fmt::format("the attribute {:#x} is not simulated", attribute)};
}

bool is_gpu(hsa_agent_t agent) {
  require(agent.handle == kCpu.handle || agent.handle == kGpu.handle, HSA_STATUS_ERROR_INVALID_AGENT);
  return agent.handle == kGpu.handle;
}

bool includes_gpu(const hsa_agent_t* agents, size_t count) {
  return std::count_if(agents, agents + count, is_gpu) != 0;
}

u32 flags_of(hsa_amd_memory_pool_t pool) {
  require(std::ranges::count(kPools, pool.handle) != 0, HSA_STATUS_ERROR_INVALID_MEMORY_POOL);
  return pool.handle;
}

void stop_unless_success(hsa_status_t status) { require(status == HSA_STATUS_SUCCESS, status); }

template <class T, class Handle>
T& object_of(Handle handle) {
  require(handle.handle != 0, HSA_STATUS_ERROR_INVALID_ARGUMENT);
  return *reinterpret_cast<T*>(handle.handle);
}

}  // namespace

hsa_status_t hsa_init() {
  ++open_count;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_shut_down() {
  return call([] { --open_count; });
}

hsa_status_t hsa_status_string(hsa_status_t status, const char** text) {
  switch (static_cast<int>(status)) {
    case HSA_STATUS_SUCCESS: *text = "success"; break;
    case HSA_STATUS_ERROR_OUT_OF_RESOURCES: *text = "out of resources"; break;
    case HSA_STATUS_ERROR_INVALID_SYMBOL_NAME: *text = "there is no such symbol"; break;
    case HSA_STATUS_ERROR_MEMORY_FAULT: *text = "memory fault"; break;
    default: *text = "refused by the simulator";
  }
  return HSA_STATUS_SUCCESS;
}

// Agents.

hsa_status_t hsa_iterate_agents(hsa_status_t (*callback)(hsa_agent_t, void*), void* data) {
  return call([&] {
    for (const hsa_agent_t agent : {kCpu, kGpu}) stop_unless_success(callback(agent, data));
  });
}

hsa_status_t hsa_agent_get_info(hsa_agent_t agent, hsa_agent_info_t attribute, void* value) {
  return call([&] {
    const bool gpu = is_gpu(agent);
    switch (static_cast<int>(attribute)) {
      case HSA_AGENT_INFO_NAME: return answer_name(value, gpu ? "gfx1030" : "CPU");
      case HSA_AMD_AGENT_INFO_PRODUCT_NAME: return answer_name(value, gpu ? "HSA simulator" : "CPU");
      case HSA_AGENT_INFO_DEVICE: return answer<u32>(value, gpu ? HSA_DEVICE_TYPE_GPU : HSA_DEVICE_TYPE_CPU);
      case HSA_AGENT_INFO_PROFILE: return answer<u32>(value, gpu ? HSA_PROFILE_BASE : HSA_PROFILE_FULL);
      case HSA_AGENT_INFO_QUEUE_MIN_SIZE: return answer<u32>(value, kMinQueueSize);
      case HSA_AGENT_INFO_QUEUE_MAX_SIZE: return answer<u32>(value, kMaxQueueSize);
      case HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT: return answer<u32>(value, 1);
      case HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY: return answer<u32>(value, 0);
      default: unknown_query(attribute);
    }
  });
}

// Memory.

hsa_status_t hsa_amd_agent_iterate_memory_pools(hsa_agent_t agent,
                                                hsa_status_t (*callback)(hsa_amd_memory_pool_t, void*), void* data) {
  return call([&] {
    if (is_gpu(agent)) return;
    for (const u64 pool : kPools) stop_unless_success(callback({pool}, data));
  });
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t pool, hsa_amd_memory_pool_info_t attribute,
                                          void* value) {
  return call([&] {
    switch (attribute) {
      case HSA_AMD_MEMORY_POOL_INFO_SEGMENT: return answer<u32>(value, HSA_AMD_SEGMENT_GLOBAL);
      case HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS: return answer<u32>(value, flags_of(pool));
      case HSA_AMD_MEMORY_POOL_INFO_SIZE: return answer<size_t>(value, kPoolBytes);
      case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED: return answer<bool>(value, true);
      default: unknown_query(attribute);
    }
  });
}

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t pool, size_t size, u32 flags, void** pointer) {
  return call([&] {
    require(size != 0 && flags == 0 && pointer != nullptr, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    require(size <= kPoolBytes, HSA_STATUS_ERROR_INVALID_ALLOCATION);
    const bool is_for_arguments = (flags_of(pool) & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT) != 0;
    *pointer = allocate(size, is_for_arguments ? Origin::ArgumentPool : Origin::Pool);
  });
}

hsa_status_t hsa_amd_memory_pool_free(void* pointer) {
  return call([&] {
    if (pointer != nullptr) release(pointer);
  });
}

hsa_status_t hsa_amd_agents_allow_access(u32 count, const hsa_agent_t* agents, const u32* flags, const void* pointer) {
  return call([&] {
    require(count != 0 && agents != nullptr && flags == nullptr && pointer != nullptr,
            HSA_STATUS_ERROR_INVALID_ARGUMENT);
    if (includes_gpu(agents, count)) grant(pointer);
  });
}

hsa_status_t hsa_amd_memory_lock_to_pool(void* host, size_t size, hsa_agent_t* agents, int count,
                                         hsa_amd_memory_pool_t pool, u32 flags, void** pointer) {
  return call([&] {
    require(host != nullptr && size != 0 && pointer != nullptr && flags == 0 && (agents == nullptr) == (count == 0),
            HSA_STATUS_ERROR_INVALID_ARGUMENT);
    flags_of(pool);
    *pointer = count == 0 || includes_gpu(agents, count) ? lock(host, size) : host;
  });
}

hsa_status_t hsa_amd_memory_unlock(void* host) {
  return call([&] { unlock(host); });
}

// Executables. As in ROCR, a reader does not copy its code object.

hsa_status_t hsa_code_object_reader_create_from_memory(const void* code, size_t size,
                                                       hsa_code_object_reader_t* reader) {
  return call([&] {
    require(code != nullptr && size != 0, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    reader->handle = reinterpret_cast<u64>(new std::string_view(static_cast<const char*>(code), size));
  });
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t reader) {
  return call([&] { delete &object_of<std::string_view>(reader); });
}

hsa_status_t hsa_executable_create_alt(hsa_profile_t, hsa_default_float_rounding_mode_t, const char*,
                                       hsa_executable_t* executable) {
  return call([&] { executable->handle = reinterpret_cast<u64>(new Executable); });
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t executable, hsa_agent_t agent,
                                                   hsa_code_object_reader_t reader, const char*,
                                                   hsa_loaded_code_object_t*) {
  return call([&] {
    require(is_gpu(agent), HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS);
    object_of<Executable>(executable).load(object_of<std::string_view>(reader));
  });
}

hsa_status_t hsa_executable_freeze(hsa_executable_t executable, const char*) {
  return call([&] { object_of<Executable>(executable).freeze(); });
}

hsa_status_t hsa_executable_destroy(hsa_executable_t executable) {
  return call([&] { delete &object_of<Executable>(executable); });
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t executable, const char* name, const hsa_agent_t* agent,
                                               hsa_executable_symbol_t* symbol) {
  return call([&] {
    require(agent != nullptr && is_gpu(*agent), HSA_STATUS_ERROR_INVALID_SYMBOL_NAME);
    symbol->handle = reinterpret_cast<u64>(&object_of<Executable>(executable).find(name));
  });
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t symbol, hsa_executable_symbol_info_t attribute,
                                            void* value) {
  return call([&] {
    const Kernel& kernel = object_of<Kernel>(symbol);
    switch (attribute) {
      case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT: return answer<u64>(value, kernel.object);
      case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE:
        return answer<u32>(value, kernel.descriptor.argument_bytes);
      case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE:
        return answer<u32>(value, kernel.descriptor.local_bytes);
      case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE:
        return answer<u32>(value, kernel.descriptor.scratch_bytes);
      default: unknown_query(attribute);
    }
  });
}

// Signals. Their timeouts are in nanoseconds.

hsa_status_t hsa_signal_create(hsa_signal_value_t value, u32, const hsa_agent_t*, hsa_signal_t* signal) {
  return call([&] { *signal = (new Signal(value))->handle(); });
}

hsa_status_t hsa_signal_destroy(hsa_signal_t signal) {
  return call([&] { delete &object_of<Signal>(signal); });
}

void hsa_signal_store_screlease(hsa_signal_t signal, hsa_signal_value_t value) { Signal::from(signal).store(value); }
void hsa_signal_store_relaxed(hsa_signal_t signal, hsa_signal_value_t value) { Signal::from(signal).store(value); }

hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t signal, hsa_signal_condition_t condition,
                                             hsa_signal_value_t bound, u64 timeout, hsa_wait_state_t) {
  const auto is_wanted = [&](i64 value) {
    switch (condition) {
      case HSA_SIGNAL_CONDITION_EQ: return value == bound;
      case HSA_SIGNAL_CONDITION_NE: return value != bound;
      case HSA_SIGNAL_CONDITION_LT: return value < bound;
      default: return value >= bound;
    }
  };
  return Signal::from(signal).wait(is_wanted, std::chrono::nanoseconds(std::min<u64>(timeout, INT64_MAX)));
}

// Queues.

hsa_status_t hsa_queue_create(hsa_agent_t agent, u32 size, hsa_queue_type32_t type, QueueCallback callback, void* data,
                              u32, u32, hsa_queue_t** queue) {
  return call([&] {
    require(is_gpu(agent), HSA_STATUS_ERROR_INVALID_QUEUE_CREATION);
    require(std::has_single_bit(size) && size >= kMinQueueSize && type <= HSA_QUEUE_TYPE_SINGLE,
            HSA_STATUS_ERROR_INVALID_ARGUMENT);
    require(size <= kMaxQueueSize, HSA_STATUS_ERROR_OUT_OF_RESOURCES);
    *queue = (new Queue(size, type, callback, data))->handle;
  });
}

hsa_status_t hsa_queue_destroy(hsa_queue_t* queue) {
  return call([&] { delete &Queue::from(queue); });
}

u64 hsa_queue_load_read_index_scacquire(const hsa_queue_t* queue) { return Queue::from(queue).read_index; }
u64 hsa_queue_add_write_index_relaxed(const hsa_queue_t* queue, u64 count) {
  return Queue::from(queue).write_index.fetch_add(count);
}
