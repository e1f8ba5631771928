// The orthonormal two-dimensional DCT-II of each 8 x 8 block, as two small matrix products in local memory.
#define B 8

__kernel __attribute__((reqd_work_group_size(B, B, 1)))
void dct8x8(__global const uchar* image, __global float* coefficients, int width) {
  __local float basis[B][B], block[B][B], rows[B][B];
  const int u = get_local_id(0), v = get_local_id(1);
  const int at = get_global_id(1) * width + get_global_id(0);

  basis[v][u] = (v == 0 ? 0.5f * M_SQRT1_2_F : 0.5f) * cos((2 * u + 1) * v * (M_PI_F / (2 * B)));
  block[v][u] = image[at] - 128.0f;
  barrier(CLK_LOCAL_MEM_FENCE);

  float sum = 0.0f;
  for (int x = 0; x < B; x++) sum += basis[u][x] * block[v][x];
  rows[v][u] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);

  sum = 0.0f;
  for (int y = 0; y < B; y++) sum += basis[v][y] * rows[y][u];
  coefficients[at] = sum;
}
