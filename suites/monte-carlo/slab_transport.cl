// Follows neutrons through a slab until they leave it or are absorbed. Histories differ widely in length.
#include "random.h"

enum Fate { REFLECTED, TRANSMITTED, ABSORBED };

__kernel void slab_transport(uint seed, float thickness, float absorption, int neutrons, __global uchar* fates,
                             __global int* collisions) {
  const int id = get_global_id(0);
  if (id >= neutrons) return;

  Random rng = seeded(seed, id);
  float depth = 0.0f, direction = 1.0f;
  int count = 0;
  enum Fate fate;
  for (;;) {
    depth -= direction * log(next_uniform(&rng));
    if (depth < 0.0f || depth > thickness) {
      fate = depth < 0.0f ? REFLECTED : TRANSMITTED;
      break;
    }
    count++;
    if (next_uniform(&rng) < absorption) {
      fate = ABSORBED;
      break;
    }
    direction = 2.0f * next_uniform(&rng) - 1.0f;  // isotropic scattering
  }
  fates[id] = fate;
  collisions[id] = count;
}
