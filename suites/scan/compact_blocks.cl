// Stream compaction: each group packs its values above a threshold, in order, at the start of its block.
// A work-item takes four values, so the scan is a quarter as long.
__kernel void compact_blocks(__global const int4* in, __global int* out, __global int* kept, int threshold,
                             __local int* offsets) {
  const int lid = get_local_id(0), size = get_local_size(0);
  const int4 v = in[get_global_id(0)];
  const int4 keep = -(v > threshold);  // a vector comparison gives -1 for true
  const int mine = keep.x + keep.y + keep.z + keep.w;

  offsets[lid] = mine;
  for (int step = 1; step < size; step <<= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const int before = lid >= step ? offsets[lid - step] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    offsets[lid] += before;
  }

  __global int* next = out + get_group_id(0) * size * 4 + offsets[lid] - mine;
  if (keep.x) *next++ = v.x;
  if (keep.y) *next++ = v.y;
  if (keep.z) *next++ = v.z;
  if (keep.w) *next++ = v.w;
  if (lid == size - 1) kept[get_group_id(0)] = offsets[lid];
}
