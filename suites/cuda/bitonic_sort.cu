// A sort in shared memory that swaps through references.
#include "check.h"

template <class T>
__device__ void order(T& low, T& high) {
  if (low <= high) return;
  const T larger = low;
  low = high;
  high = larger;
}

__global__ void sort(unsigned* values) {
  __shared__ unsigned keys[256];
  const unsigned i = threadIdx.x;
  keys[i] = values[i];
  for (unsigned run = 2; run <= blockDim.x; run *= 2) {
    for (unsigned gap = run / 2; gap > 0; gap /= 2) {
      __syncthreads();
      const unsigned other = i ^ gap;
      if (other > i) (i & run) == 0 ? order(keys[i], keys[other]) : order(keys[other], keys[i]);
    }
  }
  __syncthreads();
  values[i] = keys[i];
}

int main() {
  unsigned values[256];
  for (unsigned i = 0; i < 256; ++i) values[i] = i * 77 % 256;
  unsigned* keys = upload(values, 256);
  sort<<<1, 256>>>(keys);
  download(values, keys, 256);
  for (unsigned i = 0; i < 256; ++i) CHECK(values[i] == i);
  return passed();
}
