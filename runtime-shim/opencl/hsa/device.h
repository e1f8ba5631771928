#pragma once

#include "runtime-shim/opencl/core/device.h"

namespace kernport::opencl {

struct HsaDevices {
  std::vector<Device*> devices;
  std::string absence;  // why there are none
};

/// Each loads its runtime on the first call.
const HsaDevices& hsa_devices();
const HsaDevices& simulated_hsa_devices();

}  // namespace kernport::opencl
