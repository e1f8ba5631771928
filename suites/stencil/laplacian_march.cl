// A 7-point Laplacian on the interior of a grid. Each work-item marches along z and keeps its column in registers.
__kernel void laplacian_march(__global const float* in, __global float* out, int nx, int ny, int nz) {
  const int x = get_global_id(0);  // launched with an offset of (1, 1)
  const int y = get_global_id(1);
  if (x > nx - 2 || y > ny - 2) return;

  const size_t plane = (size_t)nx * ny;
  in += y * nx + x;
  out += y * nx + x;

  float behind, here = in[0], ahead = in[plane];
  for (int z = 1; z < nz - 1; z++) {
    in += plane;
    out += plane;
    behind = here;
    here = ahead;
    ahead = in[plane];
    *out = behind + ahead + in[-1] + in[1] + in[-nx] + in[nx] - 6.0f * here;
  }
}
