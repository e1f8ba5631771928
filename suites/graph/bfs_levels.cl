// Bottom-up breadth-first search: an unvisited vertex joins the next level if a parent is in the frontier.
#define UNVISITED (-1)

__kernel void start_search(__global int* depth, __global uchar* frontier, int vertices, int source) {
  const int v = get_global_id(0);
  if (v < vertices) {
    depth[v] = v == source ? 0 : UNVISITED;
    frontier[v] = v == source;
  }
}

__kernel void expand(__global const int* first_edge, __global const int* parent, __global const uchar* frontier,
                     __global uchar* next, __global int* depth, int vertices, int level) {
  const int v = get_global_id(0);
  if (v >= vertices) return;

  bool found = false;
  if (depth[v] == UNVISITED) {
    for (int e = first_edge[v]; e < first_edge[v + 1]; e++) {
      if (frontier[parent[e]]) {
        depth[v] = level + 1;
        found = true;
        break;
      }
    }
  }
  next[v] = found;
}
