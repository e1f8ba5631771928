// All shortest paths, one launch per intermediate vertex. Row and column k never improve, so they are only read.
__kernel void floyd_warshall(__global uint* dist, const uint n, const uint k) {
  const uint to = get_global_id(0);
  const uint from = get_global_id(1);

  const uint through = dist[from * n + k] + dist[k * n + to];
  if (through < dist[from * n + to]) dist[from * n + to] = through;
}
