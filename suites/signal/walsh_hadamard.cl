// The Walsh-Hadamard transform of each group's block. A work-item keeps one value and trades it with id ^ gap.
__kernel void walsh_hadamard(__global int* data, __local int* exchange) {
  const int id = get_local_id(0);
  int mine = data[get_global_id(0)];

  for (int gap = get_local_size(0) / 2; gap >= 1; gap /= 2) {
    exchange[id] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    const int theirs = exchange[id ^ gap];
    mine = (id & gap) ? theirs - mine : mine + theirs;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  data[get_global_id(0)] = mine;
}
