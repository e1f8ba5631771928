// The assignment step of k-means: each point takes the nearest centre, and the clusters' sizes are counted.
// Coordinates are quantised, so distances are exact.
int squared_distance(__global const short* a, __constant short* b, int dims) {
  int sum = 0;
  for (int d = 0; d < dims; d++) {
    int diff = a[d] - b[d];
    sum += diff * diff;
  }
  return sum;
}

__kernel void kmeans_assign(__global const short* points, __constant short* centres, __global int* label,
                            __global int* sizes, int n, int k, int dims) {
  const int p = get_global_id(0);
  if (p >= n) return;

  int nearest = -1, shortest = INT_MAX;
  for (int c = 0; c < k; c++) {
    const int d = squared_distance(&points[p * dims], &centres[c * dims], dims);
    if (d < shortest) {
      shortest = d;
      nearest = c;
    }
  }
  label[p] = nearest;
  atomic_add(&sizes[nearest], 1);
}
