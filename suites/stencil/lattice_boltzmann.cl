// One pull-and-collide step of a D2Q9 lattice Boltzmann fluid, periodic, with bounce-back at solid cells.
#define Q 9

__constant int CX[Q] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
__constant int CY[Q] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
__constant int OPPOSITE[Q] = {0, 3, 4, 1, 2, 7, 8, 5, 6};
__constant float WEIGHT[Q] = {4.f / 9, 1.f / 9, 1.f / 9, 1.f / 9, 1.f / 9, 1.f / 36, 1.f / 36, 1.f / 36, 1.f / 36};

inline int wrap(int i, int n) { return i < 0 ? i + n : (i >= n ? i - n : i); }

__kernel void lattice_boltzmann(__global const float* src, __global float* dst, __global const uchar* material,
                                int nx, int ny, float omega) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= nx || y >= ny) return;
  const int cells = nx * ny, cell = y * nx + x;

  float f[Q];
  for (int q = 0; q < Q; q++) f[q] = src[q * cells + wrap(y - CY[q], ny) * nx + wrap(x - CX[q], nx)];

  if (material[cell] == 0) {  // solid
    for (int q = 0; q < Q; q++) dst[q * cells + cell] = f[OPPOSITE[q]];
    return;
  }

  float rho = 0.0f;
  float2 u = (float2)(0.0f);
  for (int q = 0; q < Q; q++) {
    rho += f[q];
    u += f[q] * (float2)(CX[q], CY[q]);
  }
  u /= rho;

  for (int q = 0; q < Q; q++) {
    const float cu = 3.0f * (CX[q] * u.x + CY[q] * u.y);
    const float equilibrium = WEIGHT[q] * rho * (1.0f + cu + 0.5f * cu * cu - 1.5f * dot(u, u));
    dst[q * cells + cell] = f[q] + omega * (equilibrium - f[q]);
  }
}
