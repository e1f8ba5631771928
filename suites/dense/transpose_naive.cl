// Reads coalesce; writes do not.
__kernel void transpose_naive(__global float* dst, __global const float* src, int width, int height) {
  unsigned int x = get_global_id(0);
  unsigned int y = get_global_id(1);

  if (x < width && y < height) dst[x * height + y] = src[y * width + x];
}
