// Two streams that an event orders, with a function of the host and timing.
#include "check.h"

__global__ void affine(int* values, int factor, int offset) {
  values[threadIdx.x] = values[threadIdx.x] * factor + offset;
}

int main() {
  int *values = zeros<int>(64), *pinned;
  OK(cudaMallocHost(&pinned, 64 * sizeof(int)));
  for (int i = 0; i < 64; ++i) pinned[i] = i;
  cudaStream_t first, second;
  cudaEvent_t start, ready, end;
  OK(cudaStreamCreate(&first));
  OK(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&end));
  OK(cudaEventCreateWithFlags(&ready, cudaEventDisableTiming));

  OK(cudaEventRecord(start, first));
  OK(cudaMemcpyAsync(values, pinned, 64 * sizeof(int), cudaMemcpyHostToDevice, first));
  affine<<<1, 64, 0, first>>>(values, 2, 1);
  OK(cudaEventRecord(ready, first));
  OK(cudaStreamWaitEvent(second, ready));
  affine<<<1, 64, 0, second>>>(values, 3, 0);
  OK(cudaMemcpyAsync(pinned, values, 64 * sizeof(int), cudaMemcpyDeviceToHost, second));
  OK(cudaLaunchHostFunc(second, [](void* data) { *(int*)data += 100; }, pinned));
  OK(cudaEventRecord(end, second));
  while (cudaStreamQuery(second) == cudaErrorNotReady) {
  }
  CHECK(pinned[0] == 103 && pinned[63] == 381);

  float milliseconds = -1;
  OK(cudaEventElapsedTime(&milliseconds, start, end));
  CHECK(milliseconds > 0);
  CHECK(cudaEventElapsedTime(&milliseconds, start, ready) == cudaErrorInvalidResourceHandle);
  cudaGetLastError();
  OK(cudaStreamDestroy(first));
  OK(cudaEventDestroy(ready));
  return passed();
}
