#pragma once

#include "harness/fuzz/kernel.h"

namespace kernport::harness::fuzz {

/// A kernel in OpenCL C 1.2 that has exactly one right result. Kernels of different seeds can share a program.
Kernel generate(uint64_t seed);

}  // namespace kernport::harness::fuzz
