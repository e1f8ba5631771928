// A 3 x 3 median of each channel, by a network of minima and maxima.
#define SORT2(a, b)       \
  do {                    \
    uchar4 t = min(a, b); \
    b = max(a, b);        \
    a = t;                \
  } while (0)

__kernel void median3x3(__global const uchar4* in, __global uchar4* out, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;

  uchar4 p[3][3];
  for (int j = 0; j < 3; j++) {
    const int row = clamp(y + j - 1, 0, height - 1) * width;
    for (int i = 0; i < 3; i++) p[j][i] = in[row + clamp(x + i - 1, 0, width - 1)];
    SORT2(p[j][0], p[j][1]);
    SORT2(p[j][1], p[j][2]);
    SORT2(p[j][0], p[j][1]);
  }

  // With sorted rows, the median is the middle of: the largest low, the middle middle and the smallest high.
  uchar4 low = max(max(p[0][0], p[1][0]), p[2][0]);
  uchar4 high = min(min(p[0][2], p[1][2]), p[2][2]);
  SORT2(p[0][1], p[1][1]);
  uchar4 middle = max(p[0][1], min(p[1][1], p[2][1]));
  SORT2(low, middle);
  out[y * width + x] = max(low, min(middle, high));
}
