// Kernels that use pinned and registered memory of the host.
#include "check.h"

__global__ void square(const int* from, int* to) { to[threadIdx.x] = from[threadIdx.x] * from[threadIdx.x]; }

int main() {
  alignas(4096) static int registered[1024];
  int *pinned, *registeredOnDevice;
  OK(cudaHostAlloc(&pinned, 64 * sizeof(int), cudaHostAllocMapped));
  OK(cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped));
  OK(cudaHostGetDevicePointer(&registeredOnDevice, registered, 0));
  for (int i = 0; i < 64; ++i) pinned[i] = i;
  square<<<1, 32>>>(pinned + 8, registeredOnDevice + 1);
  OK(cudaDeviceSynchronize());
  CHECK(registered[0] == 0 && registered[1] == 64 && registered[32] == 39 * 39);

  cudaPointerAttributes attributes;
  OK(cudaPointerGetAttributes(&attributes, pinned + 3));
  CHECK(attributes.type == cudaMemoryTypeHost && attributes.hostPointer == pinned + 3);
  CHECK(cudaHostRegister(registered, sizeof registered, 0) == cudaErrorHostMemoryAlreadyRegistered);
  cudaGetLastError();
  OK(cudaHostUnregister(registered));
  OK(cudaFreeHost(pinned));
  return passed();
}
