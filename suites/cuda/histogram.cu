// Atomic additions to shared memory and then to global memory.
#include "check.h"

__global__ void count(const unsigned char* bytes, int n, unsigned long long* totals) {
  __shared__ unsigned bins[256];
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) bins[bin] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) atomicAdd(&bins[bytes[i]], 1);
  __syncthreads();
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) atomicAdd(&totals[bin], (unsigned long long)bins[bin]);
}

int main() {
  const int n = 20000;
  static unsigned char bytes[n];
  unsigned long long expected[256] = {}, found[256];
  for (int i = 0; i < n; ++i) ++expected[bytes[i] = noise(i) % 13 * (i % 19)];
  auto* totals = zeros<unsigned long long>(256);
  count<<<5, 96>>>(upload(bytes, n), n, totals);
  download(found, totals, 256);
  for (int bin = 0; bin < 256; ++bin) CHECK(found[bin] == expected[bin]);
  return passed();
}
