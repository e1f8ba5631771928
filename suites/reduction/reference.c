// Expected values for the cases in this folder.
#include "../common/reference.h"

void dot_product(const float* a, const float* b, float* result, int n) { *result = dot(a, 1, b, 1, n); }

void argmax_rows(const float* data, int* winner, int cols, int rows) {
  EACH (r, rows) {
    winner[r] = 0;
    EACH (c, cols)
      if (data[r * cols + c] > data[r * cols + winner[r]]) winner[r] = c;
  }
}

void column_statistics(const float* table, double (*stats)[2], int rows, int cols) {
  EACH (c, cols) {
    double sum = 0, squares = 0;
    EACH (r, rows) sum += table[r * cols + c];
    EACH (r, rows) squares += square(table[r * cols + c] - sum / rows);
    stats[c][0] = sum / rows;
    stats[c][1] = sqrt(squares / (rows - 1));
  }
}

void butterfly_sum(const int* data, uint32_t* share, int n, int group) {
  for (; n > 0; n -= group, data += group, share += group) {
    int64_t total = 0;
    EACH (i, group) total += (int64_t)data[i] * data[i];
    EACH (i, group) share[i] = (int64_t)data[i] * data[i] * 1000000 / total;
  }
}

void range_and_count(const int* data, int n, int threshold, int* lowest, int* highest, uint32_t* count) {
  EACH (i, n) {
    if (data[i] < *lowest) *lowest = data[i];
    if (data[i] > *highest) *highest = data[i];
    *count += data[i] > threshold;
  }
}

void kmeans_assign(const int16_t* points, const int16_t* centres, int* label, int* sizes, int n, int k, int dims) {
  EACH (p, n) {
    double shortest = INFINITY;
    EACH (c, k) {
      double distance = 0;
      EACH (d, dims) distance += square(points[p * dims + d] - centres[c * dims + d]);
      if (distance < shortest) label[p] = c;
      shortest = fmin(shortest, distance);
    }
    sizes[label[p]]++;
  }
}
