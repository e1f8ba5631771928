// A xorshift generator with a stream for each work-item. Both OpenCL C and C, so the references draw the same numbers.
#ifndef RANDOM_H
#define RANDOM_H

typedef struct {
  unsigned state;
} Random;

static inline Random seeded(unsigned seed, unsigned stream) {
  unsigned h = seed + stream * 0x9e3779b9u;
  h = (h ^ (h >> 16)) * 0x85ebca6bu;
  h = (h ^ (h >> 13)) * 0xc2b2ae35u;
  Random rng = {(h ^ (h >> 16)) | 1u};  // never zero
  return rng;
}

static inline unsigned next_bits(Random* rng) {
  rng->state ^= rng->state << 13;
  rng->state ^= rng->state >> 17;
  rng->state ^= rng->state << 5;
  return rng->state;
}

// Uniform in (0, 1].
static inline float next_uniform(Random* rng) { return ((next_bits(rng) >> 8) + 1) * 0x1p-24f; }

#endif
