// The position of each row's largest value (the first, if there is a tie). One work-group per row.
typedef struct {
  float value;
  int index;
} Candidate;

inline Candidate better(Candidate a, Candidate b) {
  if (b.value > a.value || (b.value == a.value && b.index < a.index)) return b;
  return a;
}

__kernel void argmax_rows(__global const float* data, __global int* winner, int cols, __local Candidate* shared) {
  const int lid = get_local_id(0), size = get_local_size(0);
  __global const float* row = data + get_group_id(0) * cols;

  Candidate best = {-INFINITY, INT_MAX};
  for (int c = lid; c < cols; c += size) {
    Candidate next = {row[c], c};
    best = better(best, next);
  }
  shared[lid] = best;

  // Works for any group size: the upper part, rounded down, folds onto the lower.
  for (int live = size; live > 1;) {
    const int keep = (live + 1) / 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid + keep < live) shared[lid] = better(shared[lid], shared[lid + keep]);
    live = keep;
  }
  if (lid == 0) winner[get_group_id(0)] = shared[0].index;
}
