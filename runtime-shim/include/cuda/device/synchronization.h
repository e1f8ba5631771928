// Barriers, fences and traps.
#pragma once

#include "atomics.h"

// Clang knows __syncthreads as a built-in, which the translator replaces like a function of the C library.
namespace __kernport_libc {
__device__ inline void __syncthreads() { __opencl_call("barrier"); }
}  // namespace __kernport_libc
#ifndef __CUDA__
void __syncthreads();
#endif

__device__ inline int __syncthreads_count(int predicate) {
  __shared__ int votes;
  __syncthreads();
  votes = 0;
  __syncthreads();
  if (predicate) atomicAdd(&votes, 1);
  __syncthreads();
  return votes;
}
__device__ inline int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
__device__ inline int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }

__device__ inline void __threadfence() { __opencl_call("cuda_fence"); }
__device__ inline void __threadfence_block() { __opencl_call("mem_fence"); }
__device__ inline void __threadfence_system() { __threadfence(); }

__device__ inline void __trap() { __opencl_call("cuda_trap"); }
__device__ inline void __nanosleep(unsigned /*nanoseconds*/) {}  // CUDA promises no shortest time
__device__ __KERNPORT_NOTE("unsupported:clock") long long clock64();
