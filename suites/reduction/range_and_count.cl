// The smallest value, the largest, and how many pass a threshold, straight into global atomics.
__kernel void range_and_count(__global const int* data, int n, int threshold, volatile __global int* lowest,
                              volatile __global int* highest, volatile __global uint* count) {
  int i = get_global_id(0);
  if (i >= n) return;

  int value = data[i];
  atomic_min(lowest, value);
  atomic_max(highest, value);
  if (value > threshold) atomic_inc(count);
}
