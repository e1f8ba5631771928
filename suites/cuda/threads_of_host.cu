// Several threads of the host launch at once, and each has its own last error.
#include <pthread.h>

#include "check.h"

__global__ void add(int* value, int amount) { *value += amount; }

static void* work(void* amount) {
  int* value = zeros<int>(1);
  for (int i = 0; i < 50; ++i) add<<<1, 1, 0, cudaStreamPerThread>>>(value, *(int*)amount);
  OK(cudaStreamSynchronize(cudaStreamPerThread));
  CHECK(fetch(value) == 50 * *(int*)amount);
  return nullptr;
}

int main() {
  cudaSetDevice(99);
  int amounts[] = {1, 2, 3, 4};
  pthread_t threads[4];
  for (int i = 0; i < 4; ++i) CHECK(pthread_create(&threads[i], nullptr, work, &amounts[i]) == 0);
  for (pthread_t thread : threads) pthread_join(thread, nullptr);
  CHECK(cudaGetLastError() == cudaErrorInvalidDevice);
  return passed();
}
