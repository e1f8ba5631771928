// For each query, the position of the first key that is not less than it.
__kernel void binary_search(__global const long* keys, uint n, __global const long* queries,
                            __global uint* positions) {
  const size_t id = get_global_id(0);
  const long query = queries[id];

  uint first = 0, count = n;
  while (count > 0) {
    const uint step = count / 2;
    if (keys[first + step] < query) {
      first += step + 1;
      count -= step + 1;
    } else {
      count = step;
    }
  }
  positions[id] = first;
}
