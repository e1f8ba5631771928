// For each listed (row, column), the dot product of that row of U and that row of V: the residuals of a
// matrix factorisation. The rank is a multiple of 4.
typedef struct {
  int row;
  int col;
} Entry;

__kernel void sampled_product(__global const Entry* entries, __global const float* rating, __global const float4* U,
                              __global const float4* V, __global float* residual, int count, int rank) {
  const int e = get_global_id(0);
  if (e >= count) return;

  const Entry entry = entries[e];
  const int quads = rank / 4;
  float predicted = 0.0f;
  for (int q = 0; q < quads; ++q) predicted += dot(U[entry.row * quads + q], V[entry.col * quads + q]);
  residual[e] = rating[e] - predicted;
}
