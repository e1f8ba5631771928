// Full-weighting restriction from a fine grid of (2n + 1)^2 points to a coarse one of n^2.
#define FINE(dx, dy) fine[(2 * j + 1 + (dy)) * pitch + 2 * i + 1 + (dx)]

__kernel void multigrid_restrict(__global const float* fine, __global float* coarse, int n) {
  const int i = get_global_id(0), j = get_global_id(1);
  const int pitch = 2 * n + 1;

  if (i < n && j < n) {
    coarse[j * n + i] = 0.25f * FINE(0, 0) +
                        0.125f * (FINE(-1, 0) + FINE(1, 0) + FINE(0, -1) + FINE(0, 1)) +
                        0.0625f * (FINE(-1, -1) + FINE(1, -1) + FINE(-1, 1) + FINE(1, 1));
  }
}
