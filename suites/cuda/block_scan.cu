// A prefix sum in dynamic shared memory.
#include "check.h"

__global__ void scan(unsigned* values) {
  extern __shared__ unsigned both[];
  unsigned *from = both, *to = both + blockDim.x;
  values += blockIdx.x * blockDim.x;
  from[threadIdx.x] = values[threadIdx.x];
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    to[threadIdx.x] = from[threadIdx.x] + (threadIdx.x >= step ? from[threadIdx.x - step] : 0);
    unsigned* const swapped = from;
    from = to;
    to = swapped;
  }
  values[threadIdx.x] = from[threadIdx.x];
}

int main() {
  const int block = 200, n = 3 * block;
  unsigned values[n], sums[n], running = 0;
  for (int i = 0; i < n; ++i) values[i] = noise(i);
  unsigned* data = upload(values, n);
  scan<<<3, block, 2 * block * sizeof(unsigned)>>>(data);
  download(sums, data, n);
  for (int i = 0; i < n; ++i) CHECK(sums[i] == (running = values[i] + (i % block == 0 ? 0 : running)));
  return passed();
}
