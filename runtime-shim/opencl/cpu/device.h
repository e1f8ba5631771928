#pragma once

#include "runtime-shim/opencl/core/device.h"

namespace kernport::opencl {

/// The processor that this process runs on.
Device& cpu_device();

}  // namespace kernport::opencl
