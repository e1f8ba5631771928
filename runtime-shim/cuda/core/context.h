// Everything that lasts from the first call that needs the device until cudaDeviceReset.
// All streams share the device's one queue: running commands in the order of the calls keeps every order CUDA promises.
#pragma once

#include <map>

#include "cuda/driver_types.h"
#include "runtime-shim/cuda/core/memory.h"
#include "runtime-shim/cuda/core/registry.h"

struct CUstream_st {
  unsigned flags = 0;
};

struct CUevent_st {
  unsigned flags = 0;
  std::unique_ptr<kernport::cuda::Marker> marker;  // null until it is recorded
};

namespace kernport::cuda {

inline constexpr size_t kDefaultSharedBytes = size_t{48} << 10;

struct LoadedKernel {
  std::unique_ptr<DeviceKernel> code;  // null until the first launch
  size_t max_dynamic_shared = 0;
};

class Context {
 public:
  Context(Device& device, const Registry& registry);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  /// Throws the error that has left the context unusable, if there is one.
  void check_health() const;
  /// Waits for all commands, and gives the host its memory back.
  void synchronize();
  /// After the host has seen that some commands are complete: does what of synchronize() it could now notice.
  void settle();
  bool is_idle();
  /// The device, for a call that queues a command.
  Device& queue();

  CUstream_st& stream(cudaStream_t handle);
  CUevent_st& event(cudaEvent_t handle);
  LoadedKernel& loaded(const Kernel& kernel);
  Allocation& storage(const Variable& variable);
  /// Where kernels note a failed assertion, for the next synchronisation to find.
  Allocation& assert_flag();
  void adopt_managed_variables();

  Device& device;
  Memory memory;
  std::map<cudaStream_t, std::unique_ptr<CUstream_st>> streams;
  std::map<cudaEvent_t, std::unique_ptr<CUevent_st>> events;
  unsigned flags = cudaDeviceScheduleAuto;
  std::map<cudaLimit, size_t> limits = {
      {cudaLimitStackSize, 1 << 10}, {cudaLimitPrintfFifoSize, 1 << 20}, {cudaLimitMallocHeapSize, 8 << 20}};

 private:
  const Registry& registry_;
  std::map<const Kernel*, LoadedKernel> kernels_;
  std::map<const Variable*, Allocation*> variables_;
  size_t adopted_variables_ = 0;
  CUstream_st default_stream_;
  std::unique_ptr<Marker> end_of_queue_;
  bool has_commands_ = false;
  Allocation* assert_flag_ = nullptr;
  bool may_have_asserted_ = false;
  cudaError_t fatal_error_ = cudaSuccess;
};

}  // namespace kernport::cuda
