// Histogram equalisation in three launches: count the levels, build a lookup table, apply it four pixels at a time.
#define LEVELS 256

__kernel void count_levels(__global const uchar4* image, __global uint* histogram, uint quads) {
  __local uint counts[LEVELS];
  for (uint i = get_local_id(0); i < LEVELS; i += get_local_size(0)) counts[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = get_global_id(0); i < quads; i += get_global_size(0)) {
    const uchar4 p = image[i];
    atomic_inc(counts + p.s0);
    atomic_inc(counts + p.s1);
    atomic_inc(counts + p.s2);
    atomic_inc(counts + p.s3);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = get_local_id(0); i < LEVELS; i += get_local_size(0))
    if (counts[i]) atomic_add(histogram + i, counts[i]);
}

__kernel void build_table(__global const uint* histogram, __global uchar* table, uint pixels) {
  const uint level = get_global_id(0);
  ulong below = 0;
  for (uint i = 0; i <= level; i++) below += histogram[i];
  table[level] = below * (LEVELS - 1) / pixels;
}

__kernel void apply_table(__global uchar4* image, __constant uchar* table, uint quads) {
  const uint i = get_global_id(0);
  if (i >= quads) return;
  const uchar4 p = image[i];
  image[i] = (uchar4)(table[p.x], table[p.y], table[p.z], table[p.w]);
}
