// The host's own processors, running kernels that were translated to C++ ahead of time. Each command ends in its call.
#include <omp.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <cstring>

#include "kernport/launch.h"
#include "runtime-shim/cuda/core/device.h"
#include "runtime-shim/cuda/core/error.h"

namespace kernport::cuda {
namespace {

class ReachedMarker : public Marker {
 public:
  bool is_reached() override { return true; }
  void wait() override {}
  int64_t nanoseconds() override { return time_.count(); }

 private:
  std::chrono::nanoseconds time_ = std::chrono::steady_clock::now().time_since_epoch();
};

class CompiledKernel : public DeviceKernel {
 public:
  explicit CompiledKernel(const KernelEntry& entry) : entry_(entry) {}

  void launch(const Dispatch& dispatch) override {
    Range range;
    range.dimensions = 3;
    for (size_t d = 0; d < 3; ++d) {
      range.local[d] = dispatch.block[d];
      range.global[d] = dispatch.grid[d] * dispatch.block[d];
    }
    std::vector<void*> values;
    std::vector<BufferSpan> buffers;
    for (const Argument& argument : dispatch.arguments) {
      const void* value = argument.data;
      if (argument.kind == Argument::Kind::Shared) value = &argument.size;
      if (argument.kind == Argument::Kind::Pointer) {
        value = &argument.data;
        // Memory that is in no allocation may be anywhere.
        const bool is_known = argument.allocation != nullptr || argument.data == nullptr;
        buffers.push_back({argument.allocation, is_known ? argument.size : SIZE_MAX, false});
      }
      values.push_back(const_cast<void*>(value));
    }
    if (kernport::launch(entry_, range, values.data(), buffers.data(), buffers.size()) != Status::Ok) {
      fail_loudly(cudaErrorLaunchOutOfResources, "cannot launch '" + std::string(entry_.name) + "'");
    }
  }

 private:
  const KernelEntry& entry_;
};

class OpenmpDevice : public Device {
 public:
  OpenmpDevice() {
    info_.name = "Kernport OpenMP";
    info_.memory_bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    info_.shared_bytes = size_t{512} << 10;
    info_.max_threads = kMaxGroupSize;
    info_.processors = omp_get_max_threads();
    info_.has_coherent_allocations = info_.reaches_host_memory = true;
  }

  const DeviceInfo& info() const override { return info_; }

  void* allocate(size_t size, bool /*coherent*/) override {
    // Kernels written for GPUs often read a little past the end, which is harmless there.
    return std::aligned_alloc(kAllocationAlignment, (size / kAllocationAlignment + 2) * kAllocationAlignment);
  }

  void release(void* allocation) override { std::free(allocation); }
  void map(void* /*allocation*/, size_t /*size*/) override {}
  void unmap(void* /*allocation*/) override {}
  void copy(void* target, const void* source, size_t size) override { std::memcpy(target, source, size); }
  void fill(void* target, unsigned char byte, size_t size) override { std::memset(target, byte, size); }
  std::unique_ptr<Marker> mark() override { return std::make_unique<ReachedMarker>(); }
  void finish() override {}

  std::unique_ptr<DeviceKernel> load(const Program& program, const std::string& kernel) override {
    for (const KernelEntry* entry = program.compiled; entry != nullptr && entry->name != nullptr; ++entry) {
      if (entry->name == kernel) return std::make_unique<CompiledKernel>(*entry);
    }
    fail_loudly(cudaErrorInvalidDeviceFunction, "'" + kernel + "' has not been translated to C++");
  }

 private:
  DeviceInfo info_;
};

}  // namespace

std::unique_ptr<Device> open_device() { return std::make_unique<OpenmpDevice>(); }

}  // namespace kernport::cuda
