// A dot product in two launches: a grid-stride sum per group, then one group adds the partial sums.
#define GROUP 256

float group_sum(float value, __local float* scratch) {
  const uint lid = get_local_id(0);
  scratch[lid] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint active = GROUP / 2; active > 0; active >>= 1) {
    if (lid < active) scratch[lid] += scratch[lid + active];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return scratch[0];
}

__kernel void partial_dots(__global const float* a, __global const float* b, __global float* partial, uint n) {
  __local float scratch[GROUP];
  float sum = 0.0f;
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) sum += a[i] * b[i];
  sum = group_sum(sum, scratch);
  if (get_local_id(0) == 0) partial[get_group_id(0)] = sum;
}

__kernel void final_sum(__global const float* partial, __global float* result, uint count) {
  __local float scratch[GROUP];
  const uint lid = get_local_id(0);
  const float sum = group_sum(lid < count ? partial[lid] : 0.0f, scratch);
  if (lid == 0) *result = sum;
}
