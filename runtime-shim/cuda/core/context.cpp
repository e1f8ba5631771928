#include "runtime-shim/cuda/core/context.h"

#include <algorithm>

#include "runtime-shim/cuda/core/error.h"

namespace kernport::cuda {
namespace {

template <class Handle, class Object>
Object& object_of(const std::map<Handle, std::unique_ptr<Object>>& objects, Handle handle) {
  const auto entry = objects.find(handle);
  require(entry != objects.end(), cudaErrorInvalidResourceHandle);
  return *entry->second;
}

}  // namespace

Context::Context(Device& device, const Registry& registry) : device(device), memory(device), registry_(registry) {
  // Programs time their first launch, and do not expect a compiler in it.
  for (const auto& [program, module] : registry.modules()) {
    if (!module.kernels.empty()) device.prepare(*program);
  }
}

Context::~Context() {
  try {
    memory.reclaim();
    device.finish();
    memory.release_all();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a device that has failed keeps its memory
  }
}

void Context::check_health() const { require(fatal_error_ == cudaSuccess, fatal_error_); }

void Context::synchronize() {
  int has_asserted = 0;
  try {
    if (may_have_asserted_) device.copy(&has_asserted, assert_flag_->address, sizeof has_asserted);
    memory.reclaim();
    device.finish();
  } catch (const Error& error) {
    fatal_error_ = error.code;
  }
  if (has_asserted != 0) fatal_error_ = cudaErrorAssert;
  may_have_asserted_ = has_commands_ = false;
  end_of_queue_.reset();
  check_health();
}

void Context::settle() {
  if (may_have_asserted_ || memory.has_lent()) synchronize();
}

bool Context::is_idle() {
  if (!has_commands_) return true;
  if (!end_of_queue_) end_of_queue_ = device.mark();
  return end_of_queue_->is_reached();
}

Device& Context::queue() {
  has_commands_ = true;
  end_of_queue_.reset();
  return device;
}

CUstream_st& Context::stream(cudaStream_t handle) {
  const bool is_default = handle == nullptr || handle == cudaStreamLegacy || handle == cudaStreamPerThread;
  return is_default ? default_stream_ : object_of(streams, handle);
}

CUevent_st& Context::event(cudaEvent_t handle) { return object_of(events, handle); }

LoadedKernel& Context::loaded(const Kernel& kernel) {
  const size_t unused_shared = kDefaultSharedBytes - std::min(kDefaultSharedBytes, kernel.interface->static_shared);
  return kernels_.try_emplace(&kernel, LoadedKernel{nullptr, unused_shared}).first->second;
}

Allocation& Context::storage(const Variable& variable) {
  Allocation*& allocation = variables_[&variable];
  if (allocation != nullptr) return *allocation;
  const VariableInterface& interface = variable.interface;
  if (interface.is_managed && variable.on_host != nullptr) {
    allocation = &memory.adopt(Allocation::Kind::ManagedVariable, variable.on_host, interface.size);
    return *allocation;
  }
  if (interface.alignment > kAllocationAlignment) {
    fail_loudly(cudaErrorNotSupported, "'" + interface.symbol + "' is aligned to more than 256 bytes");
  }
  allocation = &memory.allocate(Allocation::Kind::Variable, std::max<size_t>(interface.size, 1));
  queue().fill(allocation->address, 0, allocation->size);
  if (!interface.initial_bytes.empty()) {
    device.copy(allocation->address, interface.initial_bytes.data(), interface.initial_bytes.size());
  }
  return *allocation;
}

Allocation& Context::assert_flag() {
  static const Variable& flag = *new Variable{{"assert flag", 0, sizeof(int)}};
  assert_flag_ = &storage(flag);
  may_have_asserted_ = true;
  return *assert_flag_;
}

void Context::adopt_managed_variables() {
  while (adopted_variables_ < registry_.managed_variables().size()) {
    storage(*registry_.managed_variables()[adopted_variables_++]);
  }
}

}  // namespace kernport::cuda
