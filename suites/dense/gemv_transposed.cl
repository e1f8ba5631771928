// y = A' * x. Neighbouring work-items read neighbouring columns, so the loads coalesce.
typedef float real;

__kernel void gemv_transposed(__global real* A, __global real* x, __global real* y, int rows, int cols) {
  int col = get_global_id(0);

  if (col < cols) {
    y[col] = 0;
    for (int row = 0; row < rows; row++) {
      y[col] += A[row * cols + col] * x[row];
    }
  }
}
