// Expected values for the cases in this folder.
#include "../common/reference.h"

// Runs the next statement for 0 < i < n - 1.
#define INTERIOR(i, n) for (int i = 1; i < (n) - 1; i++)

static double four_neighbours(const float* u, int nx) { return (double)u[-1] + u[1] + u[-nx] + u[nx]; }

void jacobi2d(float* u, float* old, int nx, int ny, int sweeps) {
  EACH (sweep, sweeps) {
    memcpy(old, u, sizeof *u * nx * ny);
    INTERIOR (y, ny)
      INTERIOR (x, nx) u[y * nx + x] = four_neighbours(old + y * nx + x, nx) / 4;
  }
}

// As flows across the faces between cells.
void heat3d(const double* t, double* next, int nx, int ny, int nz, double r) {
  const int stride[3] = {1, nx, nx * ny}, extent[3] = {nx, ny, nz};
  memcpy(next, t, sizeof *t * nx * ny * nz);
  EACH (axis, 3)
    EACH (c, nx * ny * nz) {
      if (c / stride[axis] % extent[axis] == 0) continue;
      double flow = r * (t[c] - t[c - stride[axis]]);
      next[c] -= flow;
      next[c - stride[axis]] += flow;
    }
}

void wave_tiled(const float* now, float* other, const float* courant2, int nx, int ny) {
  const double coefficient[] = {-205.0 / 72, 8.0 / 5, -1.0 / 5, 8.0 / 315, -1.0 / 560};
  EACH (y, ny)
    EACH (x, nx) {
      const int at = y * nx + x;
      double laplacian = 0;
      for (int d = -4; d <= 4; d++) {
        if (x + d >= 0 && x + d < nx) laplacian += coefficient[abs(d)] * now[at + d];
        if (y + d >= 0 && y + d < ny) laplacian += coefficient[abs(d)] * now[at + d * nx];
      }
      other[at] = 2.0 * now[at] - other[at] + courant2[at] * laplacian;
    }
}

void red_black_sor(float* u, const float* rhs, int nx, int ny, float omega, int passes) {
  EACH (pass, passes)
    INTERIOR (y, ny)
      INTERIOR (x, nx) {
        const int at = y * nx + x;
        if ((x + y + pass) % 2) u[at] = (1.0 - omega) * u[at] + omega * (four_neighbours(u + at, nx) - rhs[at]) / 4;
      }
}

// Each live cell adds one to the 3 x 3 cells around it, itself included.
void game_of_life(uint8_t* board, uint8_t* count, int width, int height, int steps) {
  EACH (step, steps) {
    memset(count, 0, width * height);
    EACH (y, height)
      EACH (x, width)
        if (board[y * width + x])
          EACH (j, 3)
            EACH (i, 3) count[(y + j + height - 1) % height * width + (x + i + width - 1) % width]++;
    EACH (c, width * height) board[c] = count[c] == 3 || (count[c] == 4 && board[c]);
  }
}

void lattice_boltzmann(const float* src, float* dst, const uint8_t* material, int nx, int ny, float omega) {
  const int cx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, cy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
  const int cells = nx * ny;
  EACH (y, ny)
    EACH (x, nx) {
      double f[3][3], rho = 0, px = 0, py = 0;
      EACH (q, 9) {
        double arriving = src[q * cells + (y - cy[q] + ny) % ny * nx + (x - cx[q] + nx) % nx];
        f[1 + cy[q]][1 + cx[q]] = arriving;
        rho += arriving;
        px += arriving * cx[q];
        py += arriving * cy[q];
      }
      EACH (q, 9) {
        double weight = 4.0 / 9 / (cx[q] ? 4 : 1) / (cy[q] ? 4 : 1), along = (cx[q] * px + cy[q] * py) / rho;
        double equilibrium =
            weight * rho * (1 + 3 * along + 4.5 * along * along - 1.5 * (px * px + py * py) / square(rho));
        double relaxed = (1.0 - omega) * f[1 + cy[q]][1 + cx[q]] + omega * equilibrium;
        dst[q * cells + y * nx + x] = material[y * nx + x] ? relaxed : f[1 - cy[q]][1 - cx[q]];
      }
    }
}

void laplacian_march(const float* in, float* out, int nx, int ny, int nz) {
  INTERIOR (z, nz)
    INTERIOR (y, ny)
      INTERIOR (x, nx) {
        const int at = (z * ny + y) * nx + x;
        out[at] = four_neighbours(in + at, nx) + in[at - nx * ny] + in[at + nx * ny] - 6.0 * in[at];
      }
}

void multigrid_restrict(const float* fine, float* coarse, int n) {
  const double weight[3] = {0.25, 0.5, 0.25};
  EACH (y, n)
    EACH (x, n) {
      double sum = 0;
      EACH (j, 3)
        EACH (i, 3) sum += weight[j] * weight[i] * fine[(2 * y + j) * (2 * n + 1) + 2 * x + i];
      coarse[y * n + x] = sum;
    }
}
