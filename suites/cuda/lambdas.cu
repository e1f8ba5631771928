// Lambdas as the arguments of a kernel, from a template and for both sides.
#include "check.h"

template <class Body>
__global__ void forEach(int n, Body body) {
  if (threadIdx.x < n) body(threadIdx.x);
}

template <class T, int Step>
void addSteps(T* values, int n) {
  const char first = n / 10;
  forEach<<<1, 64>>>(n, [=] __device__(int i) { values[i] += first + Step * i; });
}

int main() {
  const int n = 40;
  int found[n], *values = zeros<int>(n);
  addSteps<int, 2>(values, n);
  addSteps<int, 3>(values, n);
  double factor = 1.5;
  auto scaled = [=] __host__ __device__(int value) { return int(value * factor); };
  forEach<<<1, 64>>>(n, [=] __device__(int i) { values[i] = scaled(values[i]); });
  download(found, values, n);
  for (int i = 0; i < n; ++i) CHECK(found[i] == scaled(8 + 5 * i));
  return passed();
}
