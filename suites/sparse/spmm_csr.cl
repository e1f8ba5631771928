// Y = A * X for sparse A and a dense, row-major X with few columns.
__kernel void spmm_csr(int rows, int cols, __global const int* row_start, __global const int* column,
                       __global const float* value, __global const float* X, __global float* Y) {
  const int col = get_global_id(0);
  const int row = get_global_id(1);
  if (row >= rows || col >= cols) return;

  const int begin = row_start[row], end = row_start[row + 1];
  float sum = 0.0f;
  for (int e = begin; e < end; ++e) sum += value[e] * X[column[e] * cols + col];
  Y[row * cols + col] = sum;
}
