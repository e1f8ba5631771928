// These programs check themselves, and pass under nvcc too.
#pragma once

#include <cstdio>

__device__ int first_failed_line;
__device__ int checks_passed;

__device__ inline void check(bool holds, int line) {
  if (holds) {
    atomicAdd(&checks_passed, 1);
  } else {
    atomicCAS(&first_failed_line, 0, line);
  }
}

#define CHECK(...) check((__VA_ARGS__), __LINE__)

/// The exit status of the program.
inline int verdict() {
  int line = 0;
  int passed = 0;
  cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess) error = cudaDeviceSynchronize();
  cudaMemcpyFromSymbol(&line, first_failed_line, sizeof line);
  cudaMemcpyFromSymbol(&passed, checks_passed, sizeof passed);
  printf("%s; %d checks passed; first failed line: %d\n", cudaGetErrorString(error), passed, line);
  return error == cudaSuccess && line == 0 && passed > 0 ? 0 : 1;
}
