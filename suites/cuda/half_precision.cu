// Arithmetic on half and half2, with values that the host converts.
#include <cuda_fp16.h>

#include "check.h"

__global__ void scale(const __half2* pairs, __half by, float* sums) {
  const __half2 scaled = __hfma2(pairs[threadIdx.x], __half2half2(by), __float2half2_rn(1));
  sums[threadIdx.x] = __half2float(__low2half(scaled) + __high2half(scaled));
}

int main() {
  __half values[64];
  for (int i = 0; i < 64; ++i) values[i] = __float2half(i * 0.25f);
  CHECK(__half2float(__float2half(2049)) == 2048);
  float found[32], *sums = zeros<float>(32);
  scale<<<1, 32>>>((const __half2*)upload(values, 64), __float2half(2), sums);
  download(found, sums, 32);
  for (int i = 0; i < 32; ++i) CHECK(found[i] == 2 * i + 2.5f);
  return passed();
}
