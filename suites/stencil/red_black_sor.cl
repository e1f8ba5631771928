// Successive over-relaxation for Poisson's equation, in place. A launch updates the cells of one colour.
__kernel void red_black_sor(__global float* u, __global const float* rhs, int nx, int ny, float omega, int colour) {
  int y = get_global_id(1) + 1;
  int x = 2 * get_global_id(0) + 1 + ((y + colour) & 1);

  if (x < nx - 1 && y < ny - 1) {
    int c = y * nx + x;
    float relaxed = 0.25f * (u[c - 1] + u[c + 1] + u[c - nx] + u[c + nx] - rhs[c]);
    u[c] += omega * (relaxed - u[c]);
  }
}
