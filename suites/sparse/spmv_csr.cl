// y = A * x for a matrix in compressed sparse rows, one work-item per row.
__kernel void spmv_csr(const int rows, __global const int* restrict row_start, __global const int* restrict column,
                       __global const float* restrict value, __global const float* restrict x,
                       __global float* restrict y) {
  const int row = get_global_id(0);
  if (row < rows) {
    float sum = 0.0f;
    for (int e = row_start[row]; e < row_start[row + 1]; e++) sum += value[e] * x[column[e]];
    y[row] = sum;
  }
}
