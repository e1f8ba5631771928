// Merges two sorted arrays. Each work-item finds its diagonal by binary search, then merges a short piece.
#define PIECE 8

// How many of the first `diagonal` outputs come from a.
int split(__global const int* a, int na, __global const int* b, int nb, int diagonal) {
  int low = max(0, diagonal - nb), high = min(diagonal, na);
  while (low < high) {
    const int mid = (low + high) >> 1;
    if (a[mid] <= b[diagonal - 1 - mid])
      low = mid + 1;
    else
      high = mid;
  }
  return low;
}

__kernel void merge_path(__global const int* a, int na, __global const int* b, int nb, __global int* out) {
  const int begin = get_global_id(0) * PIECE;
  if (begin >= na + nb) return;

  int i = split(a, na, b, nb, begin);
  int j = begin - i;
  const int end = min(begin + PIECE, na + nb);
  for (int k = begin; k < end; k++) out[k] = (j >= nb || (i < na && a[i] <= b[j])) ? a[i++] : b[j++];
}
