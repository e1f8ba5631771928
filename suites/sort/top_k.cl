// The K largest scores of each column, in descending order, kept sorted by insertion in private memory.
#define K 8

__kernel void top_k(__global const float* scores, __global float* top, int candidates, int queries) {
  const int q = get_global_id(0);
  if (q >= queries) return;

  float best[K];
  for (int i = 0; i < K; i++) best[i] = -FLT_MAX;

  for (int c = 0; c < candidates; c++) {
    const float score = scores[c * queries + q];
    if (score <= best[K - 1]) continue;

    int slot = K - 1;
    while (slot > 0 && best[slot - 1] < score) {
      best[slot] = best[slot - 1];
      slot--;
    }
    best[slot] = score;
  }
  for (int i = 0; i < K; i++) top[q * K + i] = best[i];
}
