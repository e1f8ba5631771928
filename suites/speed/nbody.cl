kernel void k(global const float4* body, global float4* force, int n) {
  int i = get_global_id(0);
  float4 me = body[i], acc = 0;
  for (int j = 0; j < n; ++j) {
    float4 other = body[j];
    float3 d = other.xyz - me.xyz;
    float inv = rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + 0.01f);
    acc.xyz += d * (other.w * inv * inv * inv);
  }
  force[i] = acc;
}
