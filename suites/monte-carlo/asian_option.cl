// The discounted payoff of an Asian call along one path of geometric Brownian motion per work-item.
#include "random.h"

typedef struct {
  float spot, strike, rate, volatility, years;
} Option;

// Two normal deviates, by the Box-Muller transform.
float2 next_normals(Random* rng) {
  const float radius = sqrt(-2.0f * log(next_uniform(rng)));
  const float angle = 2.0f * M_PI_F * next_uniform(rng);
  return radius * (float2)(cos(angle), sin(angle));
}

__kernel void asian_option(Option option, uint seed, int steps, int paths, __global float* payoff) {
  const int path = get_global_id(0);
  if (path >= paths) return;

  const float dt = option.years / steps;
  const float drift = (option.rate - 0.5f * option.volatility * option.volatility) * dt;
  const float diffusion = option.volatility * sqrt(dt);

  Random rng = seeded(seed, path);
  float price = option.spot, sum = 0.0f;
  for (int step = 0; step < steps; step += 2) {
    const float2 growth = exp(drift + diffusion * next_normals(&rng));
    sum += price *= growth.x;
    sum += price *= growth.y;
  }
  payoff[path] = exp(-option.rate * option.years) * fmax(sum / steps - option.strike, 0.0f);
}
