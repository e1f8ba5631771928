// y = A * x for long compressed sparse rows: LANES work-items share a row.
#define LANES 32
#define GROUP 128

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void spmv_csr_vector(const int rows, __global const int* row_start, __global const int* column,
                     __global const float* value, __global const float* x, __global float* y) {
  __local float sums[GROUP];
  const int lid = get_local_id(0);
  const int lane = lid & (LANES - 1);
  const int row = get_global_id(0) / LANES;

  float sum = 0.0f;
  if (row < rows) {
    const int end = row_start[row + 1];
    for (int e = row_start[row] + lane; e < end; e += LANES) sum += value[e] * x[column[e]];
  }
  sums[lid] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int offset = LANES / 2; offset > 0; offset /= 2) {
    if (lane < offset) sums[lid] += sums[lid + offset];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lane == 0 && row < rows) y[row] = sums[lid];
}
