// Expected values for the cases in this folder.
#include "../common/reference.h"

void tree_scan(uint32_t* data, uint32_t* total, int n) {
  *total = 0;
  EACH (i, n) {
    *total += data[i];
    data[i] = *total - data[i];
  }
}

void running_sum_rows(const float* in, float* out, int cols, int rows) {
  EACH (r, rows) {
    double sum = 0;
    EACH (c, cols) out[r * cols + c] = sum += in[r * cols + c];
  }
}

void compact_blocks(const int* in, int* out, int* kept, int threshold, int blocks, int size) {
  EACH (b, blocks) {
    kept[b] = 0;
    EACH (i, size)
      if (in[b * size + i] > threshold) out[b * size + kept[b]++] = in[b * size + i];
  }
}

void summed_area(const uint8_t* image, uint32_t* table, int width, int height) {
  EACH (y, height)
    EACH (x, width) {
      uint32_t* at = table + y * width + x;
      *at = image[y * width + x] + (x ? at[-1] : 0) + (y ? at[-width] : 0) - (x && y ? at[-width - 1] : 0);
    }
}
