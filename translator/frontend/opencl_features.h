// What OpenCL C may use: the front end enables exactly these, and the driver advertises them.
#pragma once

#include <array>
#include <string_view>

namespace kernport {

inline constexpr auto kOpenclExtensions = std::to_array<std::string_view>({
    "cl_khr_byte_addressable_store",
    "cl_khr_fp64",
    "cl_khr_global_int32_base_atomics",
    "cl_khr_global_int32_extended_atomics",
    "cl_khr_local_int32_base_atomics",
    "cl_khr_local_int32_extended_atomics",
});

/// The optional features of OpenCL C 3.0.
inline constexpr auto kOpenclFeatures = std::to_array<std::string_view>({
    "__opencl_c_fp64",
    "__opencl_c_generic_address_space",
    "__opencl_c_int64",
});

}  // namespace kernport
