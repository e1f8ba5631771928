// An explicit step of the heat equation with insulated walls: a missing neighbour is the cell itself.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void heat3d(__global const double* restrict T, __global double* restrict next, const int nx, const int ny,
                     const int nz, const double r) {
  const int i = get_global_id(0), j = get_global_id(1), k = get_global_id(2);
  if (i >= nx || j >= ny || k >= nz) return;

  const int plane = nx * ny;
  const int c = i + j * nx + k * plane;
  const int west = (i == 0) ? c : c - 1;
  const int east = (i == nx - 1) ? c : c + 1;
  const int south = (j == 0) ? c : c - nx;
  const int north = (j == ny - 1) ? c : c + nx;
  const int below = (k == 0) ? c : c - plane;
  const int above = (k == nz - 1) ? c : c + plane;

  next[c] = T[c] + r * (T[west] + T[east] + T[south] + T[north] + T[below] + T[above] - 6.0 * T[c]);
}
