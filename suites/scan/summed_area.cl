// A summed-area table of an 8-bit image: running sums along the rows, then down the columns.
__kernel void sum_rows(__global const uchar* image, __global uint* table, int width, int height) {
  const int y = get_global_id(0);
  if (y >= height) return;

  uint sum = 0;
  for (int x = 0; x < width; x++) {
    sum += image[y * width + x];
    table[y * width + x] = sum;
  }
}

__kernel void sum_columns(__global uint* table, int width, int height) {
  const int x = get_global_id(0);
  if (x >= width) return;

  for (int y = 1; y < height; y++) table[y * width + x] += table[(y - 1) * width + x];
}
