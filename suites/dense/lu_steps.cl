// In-place LU factorisation of A + shift * I without pivoting. The host launches two kernels per column.
__kernel void shift_diagonal(__global float* A, int n, float shift) {
  int i = get_global_id(0);
  if (i < n) A[i * n + i] += shift;
}

__kernel void scale_column(__global float* A, int n, int k) {
  int row = k + 1 + get_global_id(0);
  if (row < n) A[row * n + k] /= A[k * n + k];
}

__kernel void update_trailing(__global float* A, int n, int k) {
  int col = get_global_id(0);
  int row = get_global_id(1);
  if (row > k && row < n && col > k && col < n) A[row * n + col] -= A[row * n + k] * A[k * n + col];
}
