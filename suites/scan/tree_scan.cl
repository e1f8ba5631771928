// An exclusive prefix sum in three launches: scan each block, scan the blocks' totals, add them back.
// A group scans twice its size in elements, with an up-sweep and a down-sweep.
#define PAD(i) ((i) + ((i) >> 5))  // against bank conflicts

__kernel void scan_blocks(__global uint* data, __global uint* totals, uint n, __local uint* tree) {
  const uint lid = get_local_id(0), size = get_local_size(0);
  const uint first = get_group_id(0) * 2 * size + lid, second = first + size;

  tree[PAD(lid)] = first < n ? data[first] : 0;
  tree[PAD(lid + size)] = second < n ? data[second] : 0;

  uint span = 1;
  for (uint active = size; active > 0; active >>= 1, span <<= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < active) {
      const uint right = span * (2 * lid + 2) - 1;
      tree[PAD(right)] += tree[PAD(right - span)];
    }
  }
  if (lid == 0) {
    totals[get_group_id(0)] = tree[PAD(2 * size - 1)];
    tree[PAD(2 * size - 1)] = 0;
  }
  for (uint active = 1; active <= size; active <<= 1) {
    span >>= 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < active) {
      const uint right = span * (2 * lid + 2) - 1, left = right - span;
      const uint carried = tree[PAD(left)];
      tree[PAD(left)] = tree[PAD(right)];
      tree[PAD(right)] += carried;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (first < n) data[first] = tree[PAD(lid)];
  if (second < n) data[second] = tree[PAD(lid + size)];
}

__kernel void add_totals(__global uint* data, __global const uint* totals, uint n, uint block) {
  const uint i = get_global_id(0);
  if (i < n) data[i] += totals[i / block];
}
