// Kernels that macros define, launched through macros and pointers.
#include "check.h"

#define DEFINE_UPDATE(name, operation) \
  __global__ void name##Kernel(int* value, int by) { *value operation by; }
#define RUN(name, ...) name##Kernel<<<1, 1>>>(__VA_ARGS__)
#define ONE_THREAD(stream) <<<1, 1, 0, stream>>>

DEFINE_UPDATE(add, +=)
DEFINE_UPDATE(multiply, *=)

int main() {
  int* value = zeros<int>(1);
  RUN(add, value, 3);
  multiplyKernel ONE_THREAD(0)(value, 5);
  void (*const kernels[])(int*, int) = {addKernel, multiplyKernel};
  for (int i = 0; i < 2; ++i) kernels[i]<<<1, 1>>>(value, 2);
  int seven = 7;
  void* arguments[] = {&value, &seven};
  OK(cudaLaunchKernel((void*)addKernel, 1, 1, arguments, 0, nullptr));
  CHECK(fetch(value) == 41);
  return passed();
}
