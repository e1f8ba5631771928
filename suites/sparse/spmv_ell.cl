// y = A * x in ELLPACK format: `width` slots per row, stored column-major. A negative column marks padding.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void spmv_ell(int rows, int width, __global const int* column, __global const double* value,
                       __global const double* x, __global double* y) {
  for (int row = get_global_id(0); row < rows; row += get_global_size(0)) {
    double sum = 0;
    for (int slot = 0; slot < width; slot++) {
      int col = column[slot * rows + row];
      if (col < 0) continue;
      sum += value[slot * rows + row] * x[col];
    }
    y[row] = sum;
  }
}
