#pragma once

#include <string>

#include "rewriters/opencl/rewriter.h"

namespace kernport::cuda {

/// The OpenCL C, followed by the interface that the runtime reads.
std::string program_text(const opencl::DeviceProgram& program, bool for_debugger = false);

}  // namespace kernport::cuda
