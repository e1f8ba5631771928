// Each key counts the keys that come before it, and goes straight to its place.
__kernel void rank_sort(__global const int* in, __global int* out, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;

  const int key = in[i];
  int rank = 0;
  for (int j = 0; j < n; j++) {
    const int other = in[j];
    rank += (other < key) || (other == key && j < i);
  }
  out[rank] = key;
}
