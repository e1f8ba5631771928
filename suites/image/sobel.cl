// Sobel edge strength of an 8-bit image. The border repeats the nearest pixel.
#define PIXEL(dx, dy) ((int)in[min(max(y + (dy), 0), height - 1) * width + min(max(x + (dx), 0), width - 1)])

__kernel void sobel(__global const uchar* in, __global uchar* out, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;

  const int gx = PIXEL(1, -1) + 2 * PIXEL(1, 0) + PIXEL(1, 1) - PIXEL(-1, -1) - 2 * PIXEL(-1, 0) - PIXEL(-1, 1);
  const int gy = PIXEL(-1, 1) + 2 * PIXEL(0, 1) + PIXEL(1, 1) - PIXEL(-1, -1) - 2 * PIXEL(0, -1) - PIXEL(1, -1);
  out[y * width + x] = min((abs(gx) + abs(gy)) / 4, 255u);
}
