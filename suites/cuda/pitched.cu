// Pitched memory, with copies and fills in two and three dimensions.
#include "check.h"

__global__ void addDepth(cudaPitchedPtr volume) {
  char* row = (char*)volume.ptr + (threadIdx.z * volume.ysize + threadIdx.y) * volume.pitch;
  ((int*)row)[threadIdx.x] += 1000 * threadIdx.z;
}

int main() {
  const int width = 5, height = 4, depth = 3;
  int values[depth][height][width];
  for (int i = 0; i < depth * height * width; ++i) values[i / 20][i / 5 % 4][i % 5] = i;
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(sizeof values[0][0], height, depth);
  copy.srcPtr = make_cudaPitchedPtr(values, sizeof values[0][0], width, height);
  copy.kind = cudaMemcpyHostToDevice;
  OK(cudaMalloc3D(&copy.dstPtr, copy.extent));
  OK(cudaMemcpy3D(&copy));
  const cudaPitchedPtr volume = copy.dstPtr;
  addDepth<<<1, dim3(width, height, depth)>>>(volume);
  OK(cudaMemset2D(volume.ptr, volume.pitch, 0xff, 2 * sizeof(int), height));
  OK(cudaMemcpy2D(values, sizeof values[0][0], volume.ptr, volume.pitch, sizeof values[0][0], height * depth,
                  cudaMemcpyDeviceToHost));
  for (int i = 0; i < depth * height * width; ++i) {
    CHECK(values[i / 20][i / 5 % 4][i % 5] == (i < 20 && i % 5 < 2 ? -1 : i + i / 20 * 1000));
  }
  return passed();
}
