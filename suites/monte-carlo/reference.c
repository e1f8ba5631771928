// Inputs and expected values for the cases in this folder.
#include "../common/reference.h"

#include "random.h"

void estimate_pi(unsigned seed, int darts, uint32_t* hits, int groups, int group_size) {
  EACH (g, groups) hits[g] = 0;
  EACH (id, groups * group_size) {
    Random rng = seeded(seed, id);
    EACH (dart, darts) {
      double x = next_bits(&rng) >> 17, y = next_bits(&rng) >> 17;
      hits[id / group_size] += x * x + y * y < square(32768);
    }
  }
}

typedef struct {
  float spot, strike, rate, volatility, years;
} Option;

// From the closed form of the price, given the Brownian path.
void asian_option(const Option* o, unsigned seed, int steps, int paths, float* payoff) {
  const double dt = (double)o->years / steps, trend = o->rate - square(o->volatility) / 2;
  EACH (path, paths) {
    Random rng = seeded(seed, path);
    double brownian = 0, sum = 0, radius = 0, angle = 0;
    EACH (step, steps) {
      if (step % 2 == 0) {
        radius = sqrt(-2 * log(next_uniform(&rng)));
        angle = 2 * PI * next_uniform(&rng);
      }
      brownian += sqrt(dt) * radius * (step % 2 ? sin(angle) : cos(angle));
      sum += o->spot * exp(trend * dt * (step + 1) + o->volatility * brownian);
    }
    payoff[path] = exp(-o->rate * o->years) * fmax(sum / steps - o->strike, 0);
  }
}

void bits_to_spins(int8_t* spins, int n) {
  EACH (i, n) spins[i] = 2 * spins[i] - 1;
}

void ising(int8_t* spins, const uint32_t* accept, int side, int passes) {
  const int dx[4] = {1, side - 1, 0, 0}, dy[4] = {0, 0, 1, side - 1};
  EACH (pass, passes)
    EACH (y, side)
      EACH (x, side) {
        if ((x + y + pass) % 2) continue;
        int agreeing = 0;
        EACH (k, 4) agreeing += spins[y * side + x] == spins[(y + dy[k]) % side * side + (x + dx[k]) % side];
        Random rng = seeded(pass, y * side + x);
        if (next_bits(&rng) <= accept[agreeing]) spins[y * side + x] *= -1;
      }
}

void slab_transport(unsigned seed, float thickness, float absorption, int n, uint8_t* fates, int* collisions) {
  EACH (id, n) {
    Random rng = seeded(seed, id);
    double depth = -log(next_uniform(&rng));
    collisions[id] = 0;
    while (depth >= 0 && depth <= thickness) {
      collisions[id]++;
      if (next_uniform(&rng) < absorption) break;
      double direction = 2.0 * next_uniform(&rng) - 1;
      depth -= direction * log(next_uniform(&rng));
    }
    fates[id] = depth < 0 ? 0 : depth > thickness ? 1 : 2;
  }
}

static double radical_inverse(int index, int base) {
  return index ? (index % base + radical_inverse(index / base, base)) / base : 0;
}

void halton_integral(int each, double* means, int items) {
  EACH (id, items) means[id] = 0;
  EACH (i, items * each) {
    double x = radical_inverse(i + 1, 2), y = radical_inverse(i + 1, 3), z = radical_inverse(i + 1, 5);
    means[i % items] += exp(-x * y) * cos(2 * PI * z + x) / each;
  }
}
