#pragma once

#include <string>
#include <vector>

#include "runtime-shim/opencl/core/device.h"

namespace kernport::opencl {

/// Runs a kernel that was compiled with checks, on this thread. Returns a line for each fault that it has.
/// `knows_all_memory` says that no global memory but that of the arguments is in its reach.
std::vector<std::string> run_checked(const KernelCode& code, const KernelSignature& kernel, const Dispatch& dispatch,
                                     char* globals, bool knows_all_memory);

/// Prints those of `faults` that this process has not yet reported. Then it adds them to the file that
/// KERNPORT_CHECK_LOG names, or else throws the ApiError that fails the launch.
void report_faults(const std::vector<std::string>& faults);

}  // namespace kernport::opencl
