#include "runtime-shim/opencl/cpu/device.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>

#include "runtime-shim/opencl/core/alignment.h"
#include "runtime-shim/opencl/cpu/program.h"
#include "runtime-shim/opencl/cpu/threads.h"
#include "translator/frontend/opencl_features.h"

namespace kernport::opencl {
namespace {

constexpr size_t kPage = size_t{4} << 10;
constexpr size_t kHugePage = size_t{2} << 20;

/// What Linux says of the first processor.
std::map<std::string, std::string> read_cpuinfo() {
  std::map<std::string, std::string> fields;
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line) && !line.empty();) {
    const size_t colon = line.find(": ");
    if (colon != std::string::npos) fields[line.substr(0, line.find('\t'))] = line.substr(colon + 2);
  }
  return fields;
}

size_t usable_memory_bytes() {
  const size_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  size_t container_limit = 0;
  std::ifstream("/sys/fs/cgroup/memory.max") >> container_limit;
  return container_limit == 0 ? installed : std::min(installed, container_limit);
}

class CpuDevice : public Device {
 public:
  CpuDevice() {
    std::map<std::string, std::string> cpu = read_cpuinfo();
    for (const char* field : {"vendor_id", "cpu family", "model", "model name", "flags", "CPU part", "Features"}) {
      machine_ += cpu[field] + "\n";
    }
    const std::string flags = cpu["flags"] + " ";
    const auto has_flag = [&](const char* flag) { return flags.find(flag) != std::string::npos; };
    properties_ = {
        .name = cpu["model name"].empty() ? "CPU" : cpu["model name"],
        .type = CL_DEVICE_TYPE_CPU,
        .compute_units = start_openmp(),
        .clock_mhz = static_cast<cl_uint>(std::strtoul(cpu["cpu MHz"].c_str(), nullptr, 10)),
        .vector_bytes = has_flag(" avx512f ") ? 64U : (has_flag(" avx2 ") ? 32U : 16U),
        .cache_bytes =
            static_cast<size_t>(std::max({sysconf(_SC_LEVEL3_CACHE_SIZE), sysconf(_SC_LEVEL2_CACHE_SIZE), 256L << 10})),
        .memory_bytes = usable_memory_bytes(),
        .local_memory_bytes = size_t{512} << 10,
        .max_group_size = kMaxGroupSize,
        .extensions = {kOpenclExtensions.begin(), kOpenclExtensions.end()},
        .features = {kOpenclFeatures.begin(), kOpenclFeatures.end()},
    };
    properties_.max_allocation_bytes = properties_.memory_bytes / 2 / kPage * kPage;
  }

  const DeviceProperties& properties() const override { return properties_; }

  std::shared_ptr<char> allocate(size_t bytes) override {
    // Kernels written for GPUs often read a little past the end, which is harmless there.
    bytes = round_up(bytes, kBufferAlignment) + kBufferAlignment;
    if (bytes < kHugePage / 2) return {static_cast<char*>(std::aligned_alloc(kBufferAlignment, bytes)), std::free};

    // Without this, equal indices in different buffers would compete for one set of each cache.
    const size_t stagger = (large_allocations_++ % 16) * (kPage + 2 * kBufferAlignment);
    const size_t length = round_up(stagger + bytes, kHugePage) + kHugePage;
    void* mapping = mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) return nullptr;
    char* aligned = reinterpret_cast<char*>(round_up(reinterpret_cast<size_t>(mapping), kHugePage));
    // A last page that would be less than half used stays small.
    madvise(aligned, (stagger + bytes + kHugePage / 2) / kHugePage * kHugePage, MADV_HUGEPAGE);
    return {aligned + stagger, [=](char*) { munmap(mapping, length); }};
  }

  void copy(void* target, const void* source, size_t bytes) override {
    if (target == source) return;
    if (bytes < 2 * kHugePage || overlap({target, bytes}, {source, bytes})) {
      std::memmove(target, source, bytes);
    } else {
      copy_in_parallel(static_cast<char*>(target), static_cast<const char*>(source), bytes);
    }
  }

  std::unique_ptr<DeviceProgram> load(std::shared_ptr<const LinkedProgram> program) override {
    return load_on_cpu(std::move(program), machine_);
  }

 private:
  DeviceProperties properties_;
  std::string machine_;
  std::atomic<size_t> large_allocations_ = 0;
};

}  // namespace

Device& cpu_device() {
  static Device& device = *new CpuDevice;
  return device;
}

}  // namespace kernport::opencl
