#pragma once

#include "runtime-shim/opencl/core/device.h"
#include "runtime-shim/opencl/hsa/channel.h"

namespace kernport::opencl {

inline constexpr size_t kHsaLocalMemoryBytes = size_t{64} << 10;

/// `code_object` is `program` compiled for `gpu`. Throws std::runtime_error.
std::unique_ptr<DeviceProgram> load_on_gpu(Gpu& gpu, const LinkedProgram& program, std::string code_object);

}  // namespace kernport::opencl
