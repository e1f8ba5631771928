// CUDA's keywords. They mean something only while Clang parses CUDA.
#pragma once

#ifdef __CUDA__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device, annotate("managed")))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
/// Tells Kernport's translator what a declaration stands for.
#define __KERNPORT_NOTE(text) __attribute__((annotate(text)))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __KERNPORT_NOTE(text)
#ifdef __CUDACC__
#define __noinline__  // a keyword of Clang's
#endif
#endif

#define __forceinline__ __inline__
#define __inline_hint__
#define __grid_constant__
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
