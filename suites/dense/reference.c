// Expected values for the cases in this folder.
#include "../common/reference.h"

void saxpy(int n, float alpha, const float* x, float* y) {
  EACH (i, n) y[i] += (double)alpha * x[i];
}

void gemv(const float* a, const float* x, float* y, int rows, int cols) {
  EACH (i, rows) y[i] = dot(a + i * cols, 1, x, 1, cols);
}

void gemv_transposed(const float* a, const float* x, float* y, int rows, int cols) {
  EACH (j, cols) y[j] = dot(a + j, cols, x, 1, rows);
}

void gemm_in_place(int m, int n, int k, float alpha, const float* a, const float* b, float beta, float* c) {
  EACH (i, m)
    EACH (j, n) c[i * n + j] = alpha * dot(a + i * k, 1, b + j, n, k) + beta * c[i * n + j];
}

void gemm_blocked(int m, int n, int k, const float* a, const float* b, float* c) {
  EACH (i, m)
    EACH (j, n) c[i * n + j] = dot(a + i * k, 1, b + j, n, k);
}

void batched_gemm(const float* a, const float* b, float* c, int n, int batch) {
  EACH (i, batch) gemm_blocked(n, n, n, a + i * n * n, b + i * n * n, c + i * n * n);
}

void gram_matrix(const double* x, double* g, int n, int features) {
  EACH (i, n)
    EACH (j, n) {
      g[i * n + j] = 0;
      EACH (f, features) g[i * n + j] += x[i * features + f] * x[j * features + f];
    }
}

void transpose(float* dst, const float* src, int width, int height) {
  EACH (y, height)
    EACH (x, width) dst[x * height + y] = src[y * width + x];
}

// Doolittle's order: each entry is finished in one go.
void lu_steps(float* a, int n, float shift) {
  EACH (i, n) a[i * n + i] += shift;
  EACH (i, n)
    EACH (j, n) {
      double rest = a[i * n + j] - dot(a + i * n, 1, a + j, n, smaller(i, j));
      a[i * n + j] = j < i ? rest / a[j * n + j] : rest;
    }
}

// Laplace expansion. minor[set] is the determinant of the first rows and that set of columns.
void small_determinants(const float (*matrices)[6][6], float* determinants, int count) {
  EACH (m, count) {
    double minor[64] = {1};
    for (int set = 1; set < 64; set++) {
      int row = __builtin_popcount(set) - 1, sign = 1;
      for (int col = 5; col >= 0; col--) {
        if (!(set >> col & 1)) continue;
        minor[set] += sign * matrices[m][row][col] * minor[set ^ 1 << col];
        sign = -sign;
      }
    }
    determinants[m] = minor[63];
  }
}

// Eliminates from the last row up, where the kernel goes from the first row down.
void tridiagonal(const double* lower, const double* diag, const double* upper, double* x, double* pivot, int n,
                 int systems) {
  const int last = (n - 1) * systems;
  for (int at = n * systems - 1; at >= 0; at--) {
    pivot[at] = diag[at];
    if (at >= last) continue;
    double factor = upper[at] / pivot[at + systems];
    pivot[at] -= factor * lower[at + systems];
    x[at] -= factor * x[at + systems];
  }
  EACH (at, n * systems) x[at] = (x[at] - (at < systems ? 0 : lower[at] * x[at - systems])) / pivot[at];
}
