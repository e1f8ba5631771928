// y = A * x with one work-group per row: a coalesced partial sum each, then a tree in local memory.
__kernel void gemv_group(__global const float* restrict A, __global const float* restrict x,
                         __global float* restrict y, uint rows, uint cols, __local float* partial) {
  const uint lid = get_local_id(0);

  for (uint row = get_group_id(0); row < rows; row += get_num_groups(0)) {
    float sum = 0.0f;
    for (uint k = lid; k < cols; k += get_local_size(0)) sum += A[row * cols + k] * x[k];
    partial[lid] = sum;

    for (uint stride = get_local_size(0) >> 1; stride > 0; stride >>= 1) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (lid < stride) partial[lid] += partial[lid + stride];
    }
    if (lid == 0) y[row] = partial[0];
    barrier(CLK_LOCAL_MEM_FENCE);  // partial[] is reused for the next row
  }
}
