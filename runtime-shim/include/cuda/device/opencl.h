// How these headers name OpenCL's functions, and the functions of the prelude that the translator adds.
#pragma once

#include "../host_defines.h"

/// A function whose result depends only on its arguments and the thread.
template <class Result, class... Arguments>
__device__ __KERNPORT_NOTE("opencl_value") Result __opencl(const char* name, Arguments... arguments);

/// Any other function.
template <class Result = void, class... Arguments>
__device__ __KERNPORT_NOTE("opencl_call") Result __opencl_call(const char* name, Arguments... arguments);

/// The bits of `value` as another type of their size.
template <class Result, class T>
__device__ inline Result __kernport_bits(T value) {
  return __opencl<Result>("as_type", value);
}

/// The first expression in device code, and the second in host code.
#ifdef __CUDA_ARCH__
#define __KERNPORT_BY_SIDE(device, host) device
#else
#define __KERNPORT_BY_SIDE(device, host) host
#endif
