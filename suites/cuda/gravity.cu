// Accelerations of bodies, with float3, float4 and rsqrtf shared between both sides.
#include "check.h"

__host__ __device__ float3 pull(float4 on, float4 by) {
  const float3 d = make_float3(by.x - on.x, by.y - on.y, by.z - on.z);
  const float inverse = rsqrtf(d.x * d.x + d.y * d.y + d.z * d.z + 0.5f), strength = by.w * inverse * inverse * inverse;
  return make_float3(d.x * strength, d.y * strength, d.z * strength);
}

__host__ __device__ float3 totalPull(const float4* bodies, int n, int i) {
  float3 sum = {0, 0, 0};
  for (int j = 0; j < n; ++j) {
    const float3 part = pull(bodies[i], bodies[j]);
    sum.x += part.x, sum.y += part.y, sum.z += part.z;
  }
  return sum;
}

__global__ void accelerate(const float4* bodies, int n, float3* accelerations) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) accelerations[i] = totalPull(bodies, n, i);
}

int main() {
  const int n = 100;
  float4 bodies[n];
  float3 found[n], *accelerations = zeros<float3>(n);
  for (int i = 0; i < n; ++i) bodies[i] = make_float4(noise(i) % 17, noise(i + n) % 11, i % 7, 1 + i % 3);
  accelerate<<<2, 64>>>(upload(bodies, n), n, accelerations);
  download(found, accelerations, n);
  for (int i = 0; i < n; ++i) {
    const float3 expected = totalPull(bodies, n, i);
    CHECK(near(found[i].x, expected.x, 1e-4) && near(found[i].y, expected.y, 1e-4) &&
          near(found[i].z, expected.z, 1e-4));
  }
  return passed();
}
