// Expected values for the cases in this folder.
#include "../common/reference.h"

void spmm_csr(int rows, int cols, const int* start, const int* column, const float* value, const float* x, float* y) {
  EACH (i, rows)
    EACH (j, cols) {
      double sum = 0;
      for (int e = start[i]; e < start[i + 1]; e++) sum += (double)value[e] * x[column[e] * cols + j];
      y[i * cols + j] = sum;
    }
}

void spmv_csr(int rows, const int* start, const int* column, const float* value, const float* x, float* y) {
  spmm_csr(rows, 1, start, column, value, x, y);
}

void spmv_ell(int rows, int width, const int* column, const double* value, const double* x, double* y) {
  EACH (i, rows) y[i] = 0;
  EACH (e, rows * width)
    if (column[e] >= 0) y[e % rows] += value[e] * x[column[e]];
}

void sampled_product(const int (*entries)[2], const float* rating, const float* u, const float* v, float* residual,
                     int count, int rank) {
  EACH (e, count) residual[e] = rating[e] - dot(u + entries[e][0] * rank, 1, v + entries[e][1] * rank, 1, rank);
}
