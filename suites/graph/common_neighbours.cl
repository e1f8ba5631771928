// For each pair of vertices, how many neighbours they share, from rows of a bit matrix.
__kernel void common_neighbours(__global const ulong* adjacency, __global ushort* shared, int vertices, int words) {
  const int a = get_global_id(1), b = get_global_id(0);
  if (a >= vertices || b >= vertices) return;

  __global const ulong* row_a = adjacency + a * words;
  __global const ulong* row_b = adjacency + b * words;
  uint count = 0;
  for (int w = 0; w < words; w++) count += popcount(row_a[w] & row_b[w]);
  shared[a * vertices + b] = count;
}
