// One Jacobi sweep for Laplace's equation. The host swaps the buffers between sweeps.
#define IDX(x, y) ((y) * nx + (x))

__kernel void jacobi2d(__global const float* u, __global float* next, int nx, int ny) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= nx || y >= ny) return;

  if (x == 0 || y == 0 || x == nx - 1 || y == ny - 1) {
    next[IDX(x, y)] = u[IDX(x, y)];  // fixed boundary
  } else {
    next[IDX(x, y)] = 0.25f * (u[IDX(x - 1, y)] + u[IDX(x + 1, y)] + u[IDX(x, y - 1)] + u[IDX(x, y + 1)]);
  }
}
