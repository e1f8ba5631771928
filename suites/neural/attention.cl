// Causal attention with a running softmax. A work-item owns one query of one head, and keeps its output in registers.
#define HEAD_DIM 32

__kernel void attention(__global const float* Q, __global const float* K, __global const float* V,
                        __global float* O, int sequence) {
  const int query = get_global_id(0);
  if (query >= sequence) return;
  const int head = get_global_id(1) * sequence * HEAD_DIM;

  float q[HEAD_DIM], o[HEAD_DIM];
  for (int d = 0; d < HEAD_DIM; d++) {
    q[d] = Q[head + query * HEAD_DIM + d] * rsqrt((float)HEAD_DIM);
    o[d] = 0.0f;
  }

  float peak = -INFINITY, total = 0.0f;
  for (int key = 0; key <= query; key++) {
    float score = 0.0f;
    for (int d = 0; d < HEAD_DIM; d++) score += q[d] * K[head + key * HEAD_DIM + d];

    const float new_peak = fmax(peak, score);
    const float decay = exp(peak - new_peak), weight = exp(score - new_peak);
    for (int d = 0; d < HEAD_DIM; d++) o[d] = o[d] * decay + weight * V[head + key * HEAD_DIM + d];
    total = total * decay + weight;
    peak = new_peak;
  }
  for (int d = 0; d < HEAD_DIM; d++) O[head + query * HEAD_DIM + d] = o[d] / total;
}
