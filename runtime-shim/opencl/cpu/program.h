#pragma once

#include "runtime-shim/opencl/core/device.h"

namespace kernport::opencl {

/// Kernels are compiled at their first launch, for what is true of it. `machine` identifies the processor.
std::unique_ptr<DeviceProgram> load_on_cpu(std::shared_ptr<const LinkedProgram> program, std::string machine);

}  // namespace kernport::opencl
