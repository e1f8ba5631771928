// The Thomas algorithm on many independent systems, interleaved so that accesses coalesce.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void tridiagonal(__global const double* lower, __global const double* diag, __global const double* upper,
                          __global double* x,  // in: right-hand side; out: solution
                          __global double* scratch, int n, int systems) {
  int at = get_global_id(0);
  if (at >= systems) return;

  scratch[at] = upper[at] / diag[at];
  x[at] /= diag[at];
  for (int i = 1; i < n; i++) {
    at += systems;
    double inverse = 1.0 / (diag[at] - lower[at] * scratch[at - systems]);
    scratch[at] = upper[at] * inverse;
    x[at] = (x[at] - lower[at] * x[at - systems]) * inverse;
  }
  for (int i = n - 2; i >= 0; i--) {
    at -= systems;
    x[at] -= scratch[at] * x[at + systems];
  }
}
