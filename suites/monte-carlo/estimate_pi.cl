// Throws darts at a square and counts, per group, those inside the circle. Coordinates have 15 bits, so it is exact.
#include "random.h"

__kernel void estimate_pi(uint seed, int darts, __global uint* hits) {
  __local uint total;
  if (get_local_id(0) == 0) total = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  Random rng = seeded(seed, get_global_id(0));
  uint inside = 0;
  for (int i = 0; i < darts; i++) {
    const uint x = next_bits(&rng) >> 17, y = next_bits(&rng) >> 17;
    if (x * x + y * y < 1u << 30) inside++;
  }
  atomic_add(&total, inside);

  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) hits[get_group_id(0)] = total;
}
