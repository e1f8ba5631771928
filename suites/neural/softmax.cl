// A numerically stable softmax with one work-group per row.
#define DEFINE_GROUP_REDUCE(name, combine)                                    \
  float name(float value, __local float* scratch) {                           \
    const int lid = get_local_id(0);                                          \
    scratch[lid] = value;                                                     \
    barrier(CLK_LOCAL_MEM_FENCE);                                             \
    for (int s = get_local_size(0) / 2; s > 0; s >>= 1) {                     \
      if (lid < s) scratch[lid] = combine(scratch[lid], scratch[lid + s]);    \
      barrier(CLK_LOCAL_MEM_FENCE);                                           \
    }                                                                         \
    value = scratch[0];                                                       \
    barrier(CLK_LOCAL_MEM_FENCE); /* before the next call overwrites it */    \
    return value;                                                             \
  }
#define ADD(a, b) ((a) + (b))

DEFINE_GROUP_REDUCE(group_max, fmax)
DEFINE_GROUP_REDUCE(group_sum, ADD)

__kernel void softmax(__global const float* logits, __global float* probabilities, int classes,
                      __local float* scratch) {
  const int lid = get_local_id(0), step = get_local_size(0);
  __global const float* in = logits + get_group_id(0) * classes;
  __global float* out = probabilities + get_group_id(0) * classes;

  float peak = -INFINITY;
  for (int i = lid; i < classes; i += step) peak = fmax(peak, in[i]);
  peak = group_max(peak, scratch);

  float sum = 0.0f;
  for (int i = lid; i < classes; i += step) {
    out[i] = exp(in[i] - peak);
    sum += out[i];
  }
  const float scale = 1.0f / group_sum(sum, scratch);

  for (int i = lid; i < classes; i += step) out[i] *= scale;
}
