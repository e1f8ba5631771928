// One iteration of PageRank in two launches: share out each rank, then gather along the incoming edges.
#define DAMPING 0.85f

__kernel void share_rank(__global const float* rank, __global const int* out_degree, __global float* share, int n) {
  int v = get_global_id(0);
  if (v < n) share[v] = out_degree[v] > 0 ? rank[v] / out_degree[v] : 0.0f;
}

__kernel void gather_rank(__global const int* first_edge, __global const int* source, __global const float* share,
                          __global float* rank, int n) {
  int v = get_global_id(0);
  if (v >= n) return;

  float incoming = 0.0f;
  for (int e = first_edge[v], end = first_edge[v + 1]; e != end; ++e) incoming += share[source[e]];
  rank[v] = (1.0f - DAMPING) + DAMPING * incoming;
}
