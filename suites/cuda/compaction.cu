// Keeps the even numbers, with a ballot and one atomic addition for each warp.
#include "check.h"

__global__ void keepEven(const int* values, int* kept, int* count) {
  const int value = values[blockIdx.x * blockDim.x + threadIdx.x], lane = threadIdx.x % 32;
  const unsigned keepers = __ballot_sync(~0u, value % 2 == 0);
  int start = 0;
  if (lane == 0) start = atomicAdd(count, __popc(keepers));
  start = __shfl_sync(~0u, start, 0);
  if (value % 2 == 0) kept[start + __popc(keepers & ((1u << lane) - 1))] = value;
}

int main() {
  const int n = 512;
  int values[n], found[n], expected = 0;
  long long balance = 0;
  for (int i = 0; i < n; ++i) {
    values[i] = noise(i);
    if (values[i] % 2 == 0) ++expected, balance += values[i];
  }
  int *kept = zeros<int>(n), *count = zeros<int>(1);
  keepEven<<<4, 128>>>(upload(values, n), kept, count);
  download(found, kept, n);
  for (int value : found) balance -= value;
  CHECK(fetch(count) == expected && balance == 0);
  return passed();
}
