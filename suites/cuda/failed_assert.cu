// A failed assertion makes every later call fail.
#include <assert.h>
#include <unistd.h>

#include "check.h"

__global__ void requirePositive(int value) { assert(value > 0); }

int main() {
  requirePositive<<<1, 1>>>(1);
  OK(cudaDeviceSynchronize());
  // Where the message goes depends on the device.
  FILE* const report = fdopen(dup(1), "w");
  CHECK(freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr) && dup2(fileno(stdout), 1) == 1);
  requirePositive<<<1, 1>>>(-1);
  void* memory;
  const bool isRight = cudaDeviceSynchronize() == cudaErrorAssert && cudaMalloc(&memory, 4) == cudaErrorAssert;
  fprintf(report, isRight ? "passed\n" : "the failure was not reported\n");
  return isRight ? 0 : 1;
}
