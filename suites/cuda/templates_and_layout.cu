// Templates, methods, functors, CUDA's 12-byte float3, and one helper used on three address spaces.
#include <cstdio>
#include <vector>

struct Particle {
  float3 at;
  bool alive;
  __host__ __device__ float weight() const { return alive ? at.x + at.y + at.z : 0; }
};
struct Scale {
  float by;
  __device__ float operator()(const Particle& p) const { return by * p.weight(); }
};
template <class T>
__device__ void addTo(T& sum, const T* from) {
  sum += *from;
}

template <int Block, class F>
__global__ void total(const Particle* ps, int n, F f, float* out) {
  extern __shared__ float part[];
  int i = blockIdx.x * Block + threadIdx.x;
  part[threadIdx.x] = i < n ? f(ps[i]) : 0;
  for (int s = Block / 2; s; s /= 2) {
    __syncthreads();
    if (threadIdx.x < s) addTo(part[threadIdx.x], part + threadIdx.x + s);
  }
  if (threadIdx.x == 0) {
    float mine = 0;
    addTo(mine, part);
    addTo(out[blockIdx.x], &mine);
  }
}

#define LAUNCH(kernel, grid, block, ...) kernel<<<grid, block, block * sizeof(float)>>>(__VA_ARGS__)

int main() {
  std::vector<Particle> ps(210);
  for (int i = 0; i < 210; ++i) ps[i] = {make_float3(i, 1, 2), i % 3 != 0};
  Particle* device;
  float *sums, host[4];
  cudaMalloc(&device, ps.size() * sizeof(Particle));
  cudaMalloc(&sums, sizeof host);
  cudaMemset(sums, 0, sizeof host);
  cudaMemcpy(device, ps.data(), ps.size() * sizeof(Particle), cudaMemcpyHostToDevice);
  LAUNCH((total<64, Scale>), 4, 64, device + 10, 200, Scale{0.5f}, sums);
  cudaMemcpy(host, sums, sizeof host, cudaMemcpyDeviceToHost);
  printf("%zu %g %g %g %g %s\n", sizeof(Particle), host[0], host[1], host[2], host[3],
         cudaGetErrorString(cudaGetLastError()));
}
