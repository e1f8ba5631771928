// Expected values for the cases in this folder.
#include "../common/reference.h"

void bfs_levels(const int* first_edge, const int* parent, int* depth, int n, int source, int levels) {
  EACH (v, n) depth[v] = v == source ? 0 : -1;
  EACH (level, levels)
    EACH (v, n)
      for (int e = first_edge[v]; e < first_edge[v + 1]; e++)
        if (depth[v] < 0 && depth[parent[e]] == level) depth[v] = level + 1;
}

void pagerank(const int* first_edge, const int* source, const int* out_degree, float* rank, float* old, int n,
              int rounds) {
  EACH (round, rounds) {
    memcpy(old, rank, sizeof *rank * n);
    EACH (v, n) {
      double sum = 0;
      for (int e = first_edge[v]; e < first_edge[v + 1]; e++)
        if (out_degree[source[e]]) sum += (double)old[source[e]] / out_degree[source[e]];
      rank[v] = 0.15 + 0.85 * sum;
    }
  }
}

void floyd_warshall(int* dist, int n) {
  EACH (k, n)
    EACH (i, n)
      EACH (j, n) dist[i * n + j] = smaller(dist[i * n + j], dist[i * n + k] + dist[k * n + j]);
}

void bellman_ford(const int (*edges)[2], const uint8_t* weight, int* dist, int* old, int count, int n, int sources,
                  int rounds) {
  EACH (v, n) dist[v] = v < sources ? 0 : 1000000;
  EACH (round, rounds) {
    memcpy(old, dist, sizeof *dist * n);
    EACH (e, count) dist[edges[e][1]] = smaller(dist[edges[e][1]], old[edges[e][0]] + weight[e]);
  }
}

void common_neighbours(const uint64_t* adjacency, uint16_t* shared, int n, int words) {
  EACH (a, n)
    EACH (b, n) {
      shared[a * n + b] = 0;
      EACH (w, words) shared[a * n + b] += __builtin_popcountll(adjacency[a * words + w] & adjacency[b * words + w]);
    }
}
