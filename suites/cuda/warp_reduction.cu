// A sum by shuffles, with one atomic addition for each block.
#include "check.h"

__device__ int warpSum(int value) {
  for (int distance = warpSize / 2; distance > 0; distance /= 2) value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

__global__ void sum(const int* values, int n, int* total) {
  __shared__ int ofWarp[32];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  int mine = warpSum(i < n ? values[i] : 0);
  if (threadIdx.x % warpSize == 0) ofWarp[threadIdx.x / warpSize] = mine;
  __syncthreads();
  if (threadIdx.x < warpSize) {
    mine = warpSum(threadIdx.x < blockDim.x / warpSize ? ofWarp[threadIdx.x] : 0);
    if (threadIdx.x == 0) atomicAdd(total, mine);
  }
}

int main() {
  const int n = 3000;
  static int values[n];
  int expected = 0;
  for (int i = 0; i < n; ++i) expected += values[i] = noise(i) % 100;
  int* total = zeros<int>(1);
  sum<<<12, 256>>>(upload(values, n), n, total);
  CHECK(fetch(total) == expected);
  return passed();
}
