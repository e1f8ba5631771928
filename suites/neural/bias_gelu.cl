// Adds a bias and applies the tanh form of GELU in place, four features at a time.
inline float4 gelu(float4 x) { return 0.5f * x * (1.0f + tanh(0.7978845608f * (x + 0.044715f * x * x * x))); }

__kernel void bias_gelu(__global float4* activations, __global const float4* bias, uint quads_per_row) {
  const size_t i = get_global_id(0);
  activations[i] = gelu(activations[i] + bias[i % quads_per_row]);
}
