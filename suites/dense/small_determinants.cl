// One determinant per work-item, by elimination with partial pivoting in private memory.
#define N 6

inline void swap_floats(float* a, float* b) {
  float t = *a;
  *a = *b;
  *b = t;
}

__kernel void small_determinants(__global const float* matrices, __global float* determinants, int count) {
  const int id = get_global_id(0);
  if (id >= count) return;

  float m[N][N];
  for (int r = 0; r < N; r++)
    for (int c = 0; c < N; c++) m[r][c] = matrices[(id * N + r) * N + c];

  float det = 1.0f;
  for (int k = 0; k < N; k++) {
    int pivot = k;
    for (int r = k + 1; r < N; r++)
      if (fabs(m[r][k]) > fabs(m[pivot][k])) pivot = r;

    if (pivot != k) {
      for (int c = k; c < N; c++) swap_floats(&m[k][c], &m[pivot][c]);
      det = -det;
    }
    det *= m[k][k];
    if (det == 0.0f) break;  // singular

    for (int r = k + 1; r < N; r++) {
      const float factor = m[r][k] / m[k][k];
      for (int c = k + 1; c < N; c++) m[r][c] -= factor * m[k][c];
    }
  }
  determinants[id] = det;
}
