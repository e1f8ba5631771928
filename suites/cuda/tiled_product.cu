// A matrix product through tiles of shared memory, whose size is a template argument.
#include "check.h"

template <class T, int Tile>
__global__ void __launch_bounds__(Tile* Tile) multiply(const T* a, const T* b, T* c, int n) {
  __shared__ T left[Tile][Tile], right[Tile][Tile];
  const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * Tile + y, column = blockIdx.x * Tile + x;
  T sum = 0;
  for (int start = 0; start < n; start += Tile) {
    left[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
    right[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0;
    __syncthreads();
#pragma unroll
    for (int k = 0; k < Tile; ++k) sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  if (row < n && column < n) c[row * n + column] = sum;
}

int main() {
  const int n = 37;
  static double a[n * n], b[n * n], c[n * n];
  for (int i = 0; i < n * n; ++i) a[i] = noise(i) % 9, b[i] = noise(i + 5000) % 7;
  double* product = zeros<double>(n * n);
  multiply<double, 16><<<dim3(3, 3), dim3(16, 16)>>>(upload(a, n * n), upload(b, n * n), product, n);
  download(c, product, n * n);
  for (int i = 0; i < n * n; ++i) {
    double sum = 0;
    for (int k = 0; k < n; ++k) sum += a[i / n * n + k] * b[k * n + i % n];
    CHECK(c[i] == sum);
  }
  return passed();
}
