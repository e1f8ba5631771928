// A tile goes through local memory, so that both the reads and the writes coalesce.
#define TILE 32
#define ROWS 8  // the group is TILE x ROWS, and each work-item moves TILE / ROWS elements

__kernel void transpose_tiled(__global float* dst, __global const float* src, int width, int height) {
  __local float tile[TILE][TILE + 1];
  const int lx = get_local_id(0), ly = get_local_id(1);

  int x = get_group_id(0) * TILE + lx;
  int y = get_group_id(1) * TILE + ly;
  for (int j = 0; j < TILE; j += ROWS)
    if (x < width && y + j < height) tile[ly + j][lx] = src[(y + j) * width + x];

  barrier(CLK_LOCAL_MEM_FENCE);

  x = get_group_id(1) * TILE + lx;
  y = get_group_id(0) * TILE + ly;
  for (int j = 0; j < TILE; j += ROWS)
    if (x < height && y + j < width) dst[(y + j) * height + x] = tile[lx][ly + j];
}
