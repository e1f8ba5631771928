#pragma once

#include "harness/backends/backend.h"

namespace kernport::harness {

/// `backends`, each now able to build and run a whole program that is a .cu file; and after them "nvcc", which runs
/// such programs natively, if this machine has nvcc and an NVIDIA GPU.
Backends with_cuda_programs(const Backends& backends);

}  // namespace kernport::harness
