// One step of all-pairs gravity. Bodies (xyz, and mass in w) pass through local memory a tile at a time.
float3 attraction(float4 self, float4 other, float softening2) {
  const float3 r = other.xyz - self.xyz;
  const float inverse = rsqrt(dot(r, r) + softening2);
  return r * (other.w * inverse * inverse * inverse);
}

__kernel void nbody_tiled(__global const float4* position, __global float4* velocity, __global float4* moved,
                          __local float4* tile, float dt, float softening2) {
  const int gid = get_global_id(0), lid = get_local_id(0), size = get_local_size(0);
  float4 self = position[gid];
  float3 acceleration = (float3)(0.0f);

  for (int t = 0; t < get_num_groups(0); t++) {
    tile[lid] = position[t * size + lid];
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 4
    for (int j = 0; j < size; j++) acceleration += attraction(self, tile[j], softening2);
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  float4 v = velocity[gid];
  v.xyz += acceleration * dt;
  self.xyz += v.xyz * dt;
  velocity[gid] = v;
  moved[gid] = self;
}
