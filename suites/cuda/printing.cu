// printf in a kernel, in order with the host's.
#include "check.h"

__global__ void report(int count, float ratio, size_t bytes) {
  if (threadIdx.x == 2)
    printf("thread %u: %d %.2f %llu %s\n", threadIdx.x, count, ratio, (unsigned long long)bytes, "done");
}

int main() {
  printf("before\n");
  report<<<1, 4>>>(-7, 0.125f * 3, size_t(1) << 40);
  return passed();
}
