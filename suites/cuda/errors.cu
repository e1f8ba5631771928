// Wrong calls fail with CUDA's codes, do nothing, and leave the program usable.
#include "check.h"

__global__ void __launch_bounds__(64) increment(int* value) { atomicAdd(value, 1); }

static bool failedWith(cudaError_t expected) {
  return cudaPeekAtLastError() == expected && cudaGetLastError() == expected && cudaGetLastError() == cudaSuccess;
}

int main() {
  int host[1024] = {}, *value = zeros<int>(1), *huge;
  increment<<<0, 1>>>(value);
  CHECK(cudaGetLastError() != cudaSuccess);
  increment<<<1, 128>>>(value);
  CHECK(cudaGetLastError() != cudaSuccess);
  increment<<<1, 1, 100000>>>(value);
  CHECK(failedWith(cudaErrorInvalidValue));
  cudaMalloc(&huge, size_t(1) << 60);
  CHECK(failedWith(cudaErrorMemoryAllocation));
  cudaMemcpy(value, host, sizeof host, cudaMemcpyHostToDevice);
  CHECK(failedWith(cudaErrorInvalidValue));
  cudaFree(host);
  CHECK(failedWith(cudaErrorInvalidValue));
  cudaSetDevice(99);
  OK(cudaFree(nullptr));
  CHECK(failedWith(cudaErrorInvalidDevice));
  increment<<<2, 3>>>(value);
  CHECK(fetch(value) == 6);
  return passed();
}
