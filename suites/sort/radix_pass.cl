// One stable pass of a radix sort. Each work-item owns a run of keys: count its digits, scan the counts, scatter.
#define BITS 4
#define RADIX (1 << BITS)
#define DIGIT(key) (((key) >> shift) & (RADIX - 1))

__kernel void count_digits(__global const uint* keys, __global uint* counts, uint n, uint run, uint shift) {
  const uint id = get_global_id(0), items = get_global_size(0);
  uint mine[RADIX] = {0};

  const uint end = min(n, (id + 1) * run);
  for (uint i = id * run; i < end; i++) mine[DIGIT(keys[i])]++;
  for (uint d = 0; d < RADIX; d++) counts[d * items + id] = mine[d];
}

// Launched as one group of RADIX work-items, one per digit.
__kernel void scan_counts(__global uint* counts, uint items) {
  __local uint totals[RADIX];
  const uint digit = get_local_id(0);
  __global uint* row = counts + digit * items;

  uint sum = 0;
  for (uint i = 0; i < items; i++) sum += row[i];
  totals[digit] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);

  sum = 0;
  for (uint d = 0; d < digit; d++) sum += totals[d];
  for (uint i = 0; i < items; i++) {
    const uint count = row[i];
    row[i] = sum;
    sum += count;
  }
}

__kernel void scatter_keys(__global const uint* keys, __global const uint* starts, __global uint* out, uint n,
                           uint run, uint shift) {
  const uint id = get_global_id(0), items = get_global_size(0);
  uint next[RADIX];
  for (uint d = 0; d < RADIX; d++) next[d] = starts[d * items + id];

  const uint end = min(n, (id + 1) * run);
  for (uint i = id * run; i < end; i++) {
    const uint key = keys[i];
    out[next[DIGIT(key)]++] = key;
  }
}
