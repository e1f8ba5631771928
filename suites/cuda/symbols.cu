// __constant__ and __device__ variables, with initial values, offsets and addresses.
#include "check.h"

namespace filter {
__constant__ float taps[3] = {1, 2, 1};
}
static __device__ int launches = 10;
__device__ float smoothed[32];
__constant__ int unused;

__global__ void smooth() {
  smoothed[threadIdx.x] = 0;
  for (int k = 0; k < 3; ++k) smoothed[threadIdx.x] += filter::taps[k] * (threadIdx.x + k);
  if (threadIdx.x == 0) ++launches;
}

int main() {
  const float five = 5;
  OK(cudaMemcpyToSymbol(filter::taps, &five, sizeof five, 2 * sizeof(float)));
  smooth<<<1, 32>>>();
  float* address;
  OK(cudaGetSymbolAddress((void**)&address, smoothed));
  CHECK(fetch(address + 3) == 3 + 8 + 25);
  int count;
  size_t size;
  OK(cudaMemcpyFromSymbol(&count, launches, sizeof count));
  OK(cudaMemcpyToSymbol(unused, &count, sizeof count));
  OK(cudaGetSymbolSize(&size, smoothed));
  CHECK(count == 11 && size == 128);
  CHECK(cudaMemcpyToSymbol(launches, &size, sizeof size) == cudaErrorInvalidValue);
  CHECK(cudaMemcpyToSymbol(count, &count, sizeof count) == cudaErrorInvalidSymbol);
  cudaGetLastError();
  return passed();
}
