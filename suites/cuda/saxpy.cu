// A grid-stride loop.
#include "check.h"

__global__ void saxpy(size_t n, float a, const float* __restrict__ x, float* __restrict__ y) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) y[i] += a * x[i];
}

int main() {
  const int n = 5001;
  static float x[n], y[n];
  for (int i = 0; i < n; ++i) x[i] = i, y[i] = 1;
  float* result = upload(y, n);
  saxpy<<<7, 96>>>(n, 2, upload(x, n), result);
  download(y, result, n);
  for (int i = 0; i < n; ++i) CHECK(y[i] == 2 * i + 1);
  return passed();
}
