// Sorts each block of 2 * GROUP keys in local memory, and carries their positions along. Ties keep their order.
#define GROUP 128

inline void order(__local float* key, __local ushort* origin, uint a, uint b, bool ascending) {
  const bool greater = key[a] > key[b] || (key[a] == key[b] && origin[a] > origin[b]);
  if (greater == ascending) {
    const float k = key[a];
    key[a] = key[b];
    key[b] = k;
    const ushort o = origin[a];
    origin[a] = origin[b];
    origin[b] = o;
  }
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void bitonic_local(__global const float* in, __global float* sorted, __global ushort* permutation) {
  __local float key[2 * GROUP];
  __local ushort origin[2 * GROUP];
  const uint lid = get_local_id(0);
  const uint base = get_group_id(0) * 2 * GROUP;

  for (uint i = lid; i < 2 * GROUP; i += GROUP) {
    key[i] = in[base + i];
    origin[i] = i;
  }
  for (uint run = 2; run <= 2 * GROUP; run <<= 1) {
    for (uint gap = run >> 1; gap > 0; gap >>= 1) {
      barrier(CLK_LOCAL_MEM_FENCE);
      const uint low = 2 * lid - (lid & (gap - 1));
      order(key, origin, low, low + gap, (low & run) == 0);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = lid; i < 2 * GROUP; i += GROUP) {
    sorted[base + i] = key[i];
    permutation[base + i] = origin[i];
  }
}
