// Video-range NV12 to packed 24-bit RGB, in fixed point. A work-item converts the 2 x 2 pixels that share a chroma.
inline uchar3 to_rgb(int luma, int u, int v) {
  const int c = 298 * (luma - 16) + 128;
  return convert_uchar3_sat((int3)(c + 409 * v, c - 100 * u - 208 * v, c + 516 * u) >> 8);
}

__kernel void nv12_to_rgb(__global const uchar* luma, __global const uchar* chroma, __global uchar* rgb, int width,
                          int height) {
  const int x = 2 * get_global_id(0), y = 2 * get_global_id(1);
  if (x >= width || y >= height) return;

  const int u = chroma[(y / 2) * width + x] - 128;
  const int v = chroma[(y / 2) * width + x + 1] - 128;
  for (int j = 0; j < 2; j++) {
    const int at = (y + j) * width + x;
    vstore3(to_rgb(luma[at], u, v), at, rgb);
    vstore3(to_rgb(luma[at + 1], u, v), at + 1, rgb);
  }
}
