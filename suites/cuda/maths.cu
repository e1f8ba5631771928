// The maths library in both precisions, against the host's.
#include "check.h"

__host__ __device__ void evaluate(double x, double* out) {
  const float single = x;
  int exponent;
  *out++ = sin(x) + cosf(single);
  *out++ = exp(x) * logf(single + 1);
  *out++ = pow(x, 2.5) - sqrtf(single);
  *out++ = erf(x) + tanhf(single);
  *out++ = atan2(x, 2.0) + fmodf(single, 0.3f);
  *out++ = frexp(x, &exponent);
  *out++ = exponent + min(x, 1.0) + fmaxf(single, 2);
}

__global__ void evaluateAll(double* out) { evaluate(0.125 * (threadIdx.x + 1), out + 7 * threadIdx.x); }

int main() {
  double found[7 * 32], expected[7], *out = zeros<double>(7 * 32);
  evaluateAll<<<1, 32>>>(out);
  download(found, out, 7 * 32);
  for (int i = 0; i < 32; ++i) {
    evaluate(0.125 * (i + 1), expected);
    for (int k = 0; k < 7; ++k) CHECK(near(found[7 * i + k], expected[k]));
  }
  return passed();
}
