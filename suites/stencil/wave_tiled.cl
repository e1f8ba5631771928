// A leapfrog step of the acoustic wave equation, eighth order in space, with a tile and its halo in local memory.
#define RADIUS 4
#define TILE 16

__constant float COEFF[RADIUS + 1] = {-205.0f / 72, 8.0f / 5, -1.0f / 5, 8.0f / 315, -1.0f / 560};

// The field is zero outside the domain.
inline float fetch(__global const float* p, int x, int y, int nx, int ny) {
  return (x >= 0 && x < nx && y >= 0 && y < ny) ? p[y * nx + x] : 0.0f;
}

__kernel void wave_tiled(__global const float* now, __global float* other,  // in: previous step; out: next step
                         __global const float* courant2, int nx, int ny) {
  __local float tile[TILE + 2 * RADIUS][TILE + 2 * RADIUS];
  const int x = get_global_id(0), y = get_global_id(1);
  const int lx = get_local_id(0), ly = get_local_id(1);
  const int tx = lx + RADIUS, ty = ly + RADIUS;

  tile[ty][tx] = fetch(now, x, y, nx, ny);
  if (lx < RADIUS) {
    tile[ty][lx] = fetch(now, x - RADIUS, y, nx, ny);
    tile[ty][tx + TILE] = fetch(now, x + TILE, y, nx, ny);
  }
  if (ly < RADIUS) {
    tile[ly][tx] = fetch(now, x, y - RADIUS, nx, ny);
    tile[ty + TILE][tx] = fetch(now, x, y + TILE, nx, ny);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (x < nx && y < ny) {
    float laplacian = 2.0f * COEFF[0] * tile[ty][tx];
#pragma unroll
    for (int r = 1; r <= RADIUS; r++)
      laplacian += COEFF[r] * (tile[ty][tx - r] + tile[ty][tx + r] + tile[ty - r][tx] + tile[ty + r][tx]);
    const int at = y * nx + x;
    other[at] = 2.0f * tile[ty][tx] - other[at] + courant2[at] * laplacian;
  }
}
