#include "runtime-shim/cuda/core/runtime.h"

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

namespace kernport::cuda {

Runtime& Runtime::instance() {
  static Runtime& runtime = *new Runtime;
  return runtime;
}

Device& Runtime::device() {
  if (device_) return *device_;
  device_ = open_device();
  // Drivers crash if they are unloaded with commands in flight. A forked child has no threads to finish them.
  static const pid_t owner = getpid();
  std::atexit([] {
    if (getpid() == owner) api_call([](Runtime& runtime) { runtime.device().finish(); });
  });
  return *device_;
}

Context& Runtime::context() {
  if (!context_) context_ = std::make_unique<Context>(device(), registry);
  context_->check_health();
  context_->adopt_managed_variables();
  return *context_;
}

cudaDeviceProp properties_of(const DeviceInfo& info) {
  cudaDeviceProp properties{};
  info.name.copy(properties.name, sizeof properties.name - 1);
  properties.totalGlobalMem = info.memory_bytes;
  properties.l2CacheSize = std::min<size_t>(info.cache_bytes, INT_MAX);
  properties.clockRate = info.clock_mhz * 1000;
  properties.multiProcessorCount = info.processors;
  properties.sharedMemPerBlock = std::min(info.shared_bytes, kDefaultSharedBytes);
  properties.sharedMemPerBlockOptin = properties.sharedMemPerMultiprocessor = info.shared_bytes;
  properties.maxThreadsPerBlock = std::min<size_t>(info.max_threads, 1024);
  properties.maxThreadsDim[0] = properties.maxThreadsDim[1] = properties.maxThreadsPerBlock;
  properties.concurrentManagedAccess = info.has_coherent_allocations ? 1 : 0;
  properties.integrated = properties.canUseHostPointerForRegisteredMem = info.reaches_host_memory ? 1 : 0;
  properties.unifiedAddressing = properties.managedMemory = 1;
  properties.canMapHostMemory = properties.hostRegisterSupported = 1;
  properties.deviceOverlap = properties.asyncEngineCount = 1;

  // OpenCL has no such queries. These are the limits of compute capability 7.0, which device code is translated for.
  properties.major = 7;
  properties.warpSize = 32;
  properties.maxThreadsDim[2] = 64;
  properties.maxGridSize[0] = INT_MAX;
  properties.maxGridSize[1] = properties.maxGridSize[2] = 65535;
  properties.maxThreadsPerMultiProcessor = 2048;
  properties.maxBlocksPerMultiProcessor = 32;
  properties.regsPerBlock = properties.regsPerMultiprocessor = 65536;
  properties.totalConstMem = 65536;
  properties.memPitch = INT_MAX;
  properties.textureAlignment = properties.texturePitchAlignment = kAllocationAlignment;
  return properties;
}

}  // namespace kernport::cuda
