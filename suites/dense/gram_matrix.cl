// G = X * X' in double precision. Only the lower triangle is computed; it is mirrored on the way out.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void gram_matrix(__global const double* X, __global double* G, int n, int features) {
  const int j = get_global_id(0);
  const int i = get_global_id(1);
  if (i >= n || j > i) return;

  double sum = 0.0;
  for (int f = 0; f < features; ++f) sum += X[i * features + f] * X[j * features + f];
  G[i * n + j] = sum;
  if (i != j) G[j * n + i] = sum;
}
