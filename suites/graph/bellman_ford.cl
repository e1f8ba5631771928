// One round of edge relaxation. Reading `dist` and lowering `next` keeps the result independent of the order.
#define FAR 1000000

__kernel void reset(__global int* dist, __global int* next, int vertices, int sources) {
  int v = get_global_id(0);
  if (v < vertices) dist[v] = next[v] = v < sources ? 0 : FAR;
}

__kernel void relax(__global const int2* edges, __global const uchar* weight, __global const int* dist,
                    __global int* next, int count) {
  int e = get_global_id(0);
  if (e >= count) return;

  int2 edge = edges[e];
  if (dist[edge.x] == FAR) return;
  int candidate = dist[edge.x] + weight[e];
  if (candidate < dist[edge.y]) atomic_min(&next[edge.y], candidate);
}

__kernel void commit(__global int* dist, __global const int* next, int vertices) {
  int v = get_global_id(0);
  if (v < vertices) dist[v] = next[v];
}
