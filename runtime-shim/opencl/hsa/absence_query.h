#pragma once

namespace kernport::opencl {

/// Kernport's own name for clGetPlatformInfo: the text says why there is no HSA device, and is empty if there is one.
inline constexpr unsigned kHsaAbsenceQuery = 0x4B500001;

}  // namespace kernport::opencl
