// A separable blur in two launches. The row pass stages its pixels in local memory; the column pass reads directly.
#define RADIUS 6

__kernel void blur_rows(__global const float* in, __global float* out, __constant float* taps, int width,
                        __local float* line) {
  const int lid = get_local_id(0), size = get_local_size(0);
  const int start = get_group_id(0) * size - RADIUS;
  const int row = get_global_id(1) * width;

  for (int i = lid; i < size + 2 * RADIUS; i += size) line[i] = in[row + clamp(start + i, 0, width - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);

  const int x = get_global_id(0);
  if (x >= width) return;
  float sum = 0.0f;
  for (int k = 0; k <= 2 * RADIUS; k++) sum += taps[k] * line[lid + k];
  out[row + x] = sum;
}

__kernel void blur_columns(__global const float* in, __global float* out, __constant float* taps, int width,
                           int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;

  float sum = 0.0f;
  for (int k = -RADIUS; k <= RADIUS; k++) {
    int row = y + k;
    if (row < 0) row = 0;
    if (row > height - 1) row = height - 1;
    sum += taps[k + RADIUS] * in[row * width + x];
  }
  out[y * width + x] = sum;
}
