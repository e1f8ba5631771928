// A Metropolis half-sweep of the Ising model on a torus of even side: the spins of one colour of the checkerboard.
#include "random.h"

// accept[k] is the chance, out of 2^32, of flipping a spin that agrees with k of its neighbours.
__kernel void ising(__global char* spins, __constant uint* accept, int side, uint half_sweep) {
  const int y = get_global_id(1);
  const int x = 2 * get_global_id(0) + ((y + half_sweep) & 1);
  const int left = x == 0 ? side - 1 : x - 1, right = x == side - 1 ? 0 : x + 1;
  const int up = y == 0 ? side - 1 : y - 1, down = y == side - 1 ? 0 : y + 1;

  const char spin = spins[y * side + x];
  const int field = spins[y * side + left] + spins[y * side + right] + spins[up * side + x] + spins[down * side + x];

  Random rng = seeded(half_sweep, y * side + x);
  if (next_bits(&rng) <= accept[(spin * field + 4) / 2]) spins[y * side + x] = -spin;
}
