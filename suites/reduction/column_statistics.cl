// Mean and sample standard deviation of each column, by Welford's method in double precision.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void column_statistics(__global const float* table, __global double2* stats, int rows, int cols) {
  const int col = get_global_id(0);
  if (col >= cols) return;

  double mean = 0.0, m2 = 0.0;
  for (int row = 0; row < rows; ++row) {
    const double x = table[row * cols + col];
    const double delta = x - mean;
    mean += delta / (row + 1);
    m2 += delta * (x - mean);
  }
  stats[col] = (double2)(mean, sqrt(m2 / (rows - 1)));
}
