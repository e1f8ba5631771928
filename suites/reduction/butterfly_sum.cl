// Every work-item learns its group's 64-bit sum of squares by exchanging with partners, and keeps its own share of
// it in parts per million.
__kernel void butterfly_sum(__global const int* data, __global uint* share, __local ulong* exchange) {
  const uint lid = get_local_id(0);
  const long x = data[get_global_id(0)];
  const ulong mine = x * x;

  ulong total = mine;
  for (uint gap = 1; gap < get_local_size(0); gap <<= 1) {
    exchange[lid] = total;
    barrier(CLK_LOCAL_MEM_FENCE);
    total += exchange[lid ^ gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  share[get_global_id(0)] = total ? mine * 1000000 / total : 0;
}
