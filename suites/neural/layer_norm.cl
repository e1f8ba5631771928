// Layer normalisation over float4 rows. A group is LANES wide and handles one token per row of work-items.
#define LANES 16
#define TOKENS 4
#define EPSILON 1e-5f

__kernel __attribute__((reqd_work_group_size(LANES, TOKENS, 1)))
void layer_norm(__global const float4* x, __global const float4* gamma, __global const float4* beta,
                __global float4* y, int tokens, int quads) {
  __local float2 moments[TOKENS][LANES];
  const int lane = get_local_id(0), slot = get_local_id(1), token = get_global_id(1);
  const bool active = token < tokens;

  float2 mine = 0.0f;  // sum, and sum of squares
  for (int q = lane; active && q < quads; q += LANES) {
    const float4 v = x[token * quads + q];
    mine += (float2)(v.x + v.y + v.z + v.w, dot(v, v));
  }
  moments[slot][lane] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!active) return;

  float2 total = 0.0f;
  for (int i = 0; i < LANES; i++) total += moments[slot][i];
  total /= 4 * quads;
  const float mean = total.x, scale = rsqrt(total.y - mean * mean + EPSILON);

  for (int q = lane; q < quads; q += LANES)
    y[token * quads + q] = (x[token * quads + q] - mean) * scale * gamma[q] + beta[q];
}
