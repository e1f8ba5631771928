// The block that finishes last adds up the others' results, after a fence.
#include "check.h"

__device__ unsigned finished;

__global__ void countMultiples(volatile int* parts, int* total) {
  __shared__ bool isLast;
  const int count = __syncthreads_count((blockIdx.x * blockDim.x + threadIdx.x) % 7 == 0);
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = count;
    __threadfence();
    isLast = atomicInc(&finished, gridDim.x - 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (isLast && threadIdx.x < gridDim.x) atomicAdd(total, parts[threadIdx.x]);
}

int main() {
  int *parts = zeros<int>(20), *total = zeros<int>(1);
  for (int round = 0; round < 2; ++round) countMultiples<<<20, 70>>>(parts, total);
  CHECK(fetch(total) == 400);
  return passed();
}
