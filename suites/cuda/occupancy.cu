// A launch sized by the occupancy functions, and one that opts in to more shared memory.
#include "check.h"

__global__ void reverse(int* values, int n) {
  extern __shared__ int staged[];
  for (int i = threadIdx.x; i < n; i += blockDim.x) staged[i] = i;
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += blockDim.x) values[i] = staged[n - 1 - i];
}

int main() {
  cudaDeviceProp device;
  int warp, grid, block, blocks;
  OK(cudaGetDeviceProperties(&device, 0));
  OK(cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, 0));
  CHECK(warp == 32 && device.warpSize == 32 && device.name[0] != 0 && device.totalGlobalMem > 0);
  const int n = (device.sharedMemPerBlockOptin < 60000 ? 30000 : 60000) / sizeof(int);
  OK(cudaFuncSetAttribute(reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, n * sizeof(int)));
  OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, reverse, n * sizeof(int), 200));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, reverse, block, n * sizeof(int)));
  CHECK(block > 0 && block <= 200 && grid == blocks * device.multiProcessorCount);
  int* values = zeros<int>(n);
  reverse<<<1, block, n * sizeof(int)>>>(values, n);
  CHECK(fetch(values) == n - 1 && fetch(values + n - 2) == 1);
  return passed();
}
