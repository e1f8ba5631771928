// All that the driver does with OpenMP, in a process that may have its own ideas about that.
#pragma once

#include "kernport/abi.h"

namespace kernport::opencl {

/// Returns the number of threads, which follows the affinity mask and OMP_NUM_THREADS.
unsigned start_openmp();
/// False when there was no memory for the kernel's scratch.
bool run_in_parallel(const KernelCode& code, const Launch& launch);
void copy_in_parallel(char* target, const char* source, size_t bytes);

}  // namespace kernport::opencl
