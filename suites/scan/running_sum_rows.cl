// An inclusive prefix sum of each row. One group per row scans a chunk at a time by doubling, between two buffers.
#define GROUP 128

__kernel void running_sum_rows(__global const float* in, __global float* out, int cols) {
  __local float buffers[2][GROUP];
  const int lid = get_local_id(0);
  const int base = get_group_id(0) * cols;

  float carry = 0.0f;
  for (int chunk = 0; chunk < cols; chunk += GROUP) {
    const int col = chunk + lid;
    int current = 0;
    buffers[current][lid] = col < cols ? in[base + col] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int offset = 1; offset < GROUP; offset *= 2) {
      float sum = buffers[current][lid];
      if (lid >= offset) sum += buffers[current][lid - offset];
      current = 1 - current;
      buffers[current][lid] = sum;
      barrier(CLK_LOCAL_MEM_FENCE);
    }

    if (col < cols) out[base + col] = carry + buffers[current][lid];
    carry += buffers[current][GROUP - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
