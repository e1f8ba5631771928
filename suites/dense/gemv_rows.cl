// y = A * x, with A in row-major order. One work-item walks along one row.
__kernel void gemv_rows(__global const float* A, __global const float* x, __global float* y, uint rows, uint cols) {
  uint row = get_global_id(0);
  if (row >= rows) return;

  __global const float* a = A + row * cols;
  float sum = 0.0f;
  for (uint k = 0; k < cols; ++k) sum += a[k] * x[k];
  y[row] = sum;
}
