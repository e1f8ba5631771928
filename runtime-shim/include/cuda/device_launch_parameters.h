// Where a thread is in its grid.
#pragma once

#include "vector_types.h"

#ifdef __CUDACC__
extern const __device__ __KERNPORT_NOTE("built_in") uint3 threadIdx;
extern const __device__ __KERNPORT_NOTE("built_in") uint3 blockIdx;
extern const __device__ __KERNPORT_NOTE("built_in") dim3 blockDim;
extern const __device__ __KERNPORT_NOTE("built_in") dim3 gridDim;
constexpr int warpSize = 32;
#endif
