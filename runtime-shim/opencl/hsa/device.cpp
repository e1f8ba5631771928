#include "runtime-shim/opencl/hsa/device.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "rewriters/hsa/features.h"
#include "runtime-shim/opencl/compiler/client.h"
#include "runtime-shim/opencl/hsa/program.h"
#include "translator/frontend/opencl_features.h"

namespace kernport::opencl {
namespace {

unsigned wanted_wave_size() {
  const char* setting = std::getenv("KERNPORT_HSA_WAVE_SIZE");
  const std::string size = setting ? setting : "";
  if (size == "32" || size == "64") return std::stoi(size);
  if (!size.empty()) throw std::runtime_error("KERNPORT_HSA_WAVE_SIZE is '" + size + "', but must be 32 or 64");
  return 0;
}

class HsaDevice : public Device {
 public:
  HsaDevice(HsaRuntime& runtime, hsa_agent_t agent) : gpu_(runtime, agent) {
    const auto text = [&](int attribute) {
      return std::string(runtime.property<std::array<char, 65>>(agent, attribute).data());
    };
    architecture_ = text(HSA_AGENT_INFO_NAME);
    const std::string product = text(HSA_AMD_AGENT_INFO_PRODUCT_NAME);
    properties_ = {
        .name = product.empty() ? architecture_ : product + " (" + architecture_ + ")",
        .type = CL_DEVICE_TYPE_GPU,
        .compute_units = runtime.property<uint32_t>(agent, HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT),
        .clock_mhz = runtime.property<uint32_t>(agent, HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY),
        .vector_bytes = 8,
        .cache_bytes = size_t{16} << 10,
        .memory_bytes = runtime.memory_bytes(),
        .max_allocation_bytes = runtime.memory_bytes() / 2,
        .local_memory_bytes = kHsaLocalMemoryBytes,
        .max_group_size = hsa::kMaxGroupSize,
    };
    std::ranges::copy_if(kOpenclExtensions, std::back_inserter(properties_.extensions), hsa::supports);
    std::ranges::copy_if(kOpenclFeatures, std::back_inserter(properties_.features), hsa::supports);
  }

  const DeviceProperties& properties() const override { return properties_; }

  std::shared_ptr<char> allocate(size_t bytes) override {
    // Kernels often read a little past the end, and the CPU device may share this memory.
    return gpu_.runtime.allocate(bytes + kBufferAlignment, HsaRuntime::Use::Buffer);
  }

  void copy(void* target, const void* source, size_t bytes) override { std::memmove(target, source, bytes); }

  std::unique_ptr<DeviceProgram> load(std::shared_ptr<const LinkedProgram> program) override {
    return load_on_gpu(gpu_, *program, compile_for_hsa({program->units, architecture_, wanted_wave_size()}));
  }

 private:
  Gpu gpu_;
  std::string architecture_;
  DeviceProperties properties_;
};

HsaDevices open(const std::string& library) try {
  HsaRuntime& runtime = *new HsaRuntime(library);
  HsaDevices found;
  for (const hsa_agent_t gpu : runtime.gpus()) found.devices.push_back(new HsaDevice(runtime, gpu));
  return found;
} catch (const std::runtime_error& error) {
  return {.absence = error.what()};
}

/// That of a ROCm install, which is newer than the system's, if there is one.
std::string runtime_library() {
  const std::string name = "libhsa-runtime64.so.1";
  const std::string installed = hsa::rocm_path() + "/lib/" + name;
  return access(installed.c_str(), R_OK) == 0 ? installed : name;
}

}  // namespace

const HsaDevices& hsa_devices() {
  static const HsaDevices& found = *new HsaDevices(open(runtime_library()));
  return found;
}

const HsaDevices& simulated_hsa_devices() {
  static const HsaDevices& found = *new HsaDevices(open(install_prefix() + "/lib/libkernport-hsa-sim.so"));
  return found;
}

}  // namespace kernport::opencl
