// Expected values for the cases in this folder.
#include "../common/reference.h"

void nbody_tiled(const float (*position)[4], float (*velocity)[4], float (*moved)[4], float dt, float softening2,
                 int n) {
  EACH (i, n) {
    double acceleration[3] = {0};
    EACH (j, n) {
      double r2 = softening2;
      EACH (c, 3) r2 += square(position[j][c] - position[i][c]);
      double pull = position[j][3] / (r2 * sqrt(r2));
      EACH (c, 3) acceleration[c] += (position[j][c] - position[i][c]) * pull;
    }
    EACH (c, 3) {
      velocity[i][c] += acceleration[c] * dt;
      moved[i][c] = position[i][c] + (double)velocity[i][c] * dt;
    }
    moved[i][3] = position[i][3];
  }
}

void neighbour_forces(const double (*position)[3], const int* neighbours, double (*force)[3], int atoms, int per_atom,
                      double box, double cutoff2) {
  memset(force, 0, sizeof *force * atoms);
  EACH (e, atoms * per_atom) {
    const int i = e % atoms;
    double d[3], r2 = 0;
    EACH (c, 3) {
      d[c] = remainder(position[i][c] - position[neighbours[e]][c], box);
      r2 += square(d[c]);
    }
    if (r2 >= cutoff2) continue;
    double magnitude = 48 * pow(r2 + 0.8, -7) - 24 * pow(r2 + 0.8, -4);
    EACH (c, 3) force[i][c] += magnitude * d[c];
  }
}

typedef struct {
  float position[3], velocity[3], life;
} Particle;

void particle_update(Particle* particles, int count, float dt, float drag) {
  for (Particle* p = particles; p < particles + count; p++) {
    if (p->life <= 0) continue;
    EACH (c, 3) {
      p->velocity[c] -= (drag * p->velocity[c] + (c == 1 ? 9.81 : 0)) * dt;
      p->position[c] += (double)p->velocity[c] * dt;
    }
    if (p->position[1] < 0) p->velocity[1] *= -0.6;
    p->position[1] = fabs(p->position[1]);
    p->life -= dt;
  }
}

void screened_potential(const float (*charges)[4], int count, float spacing, float kappa, float* potential, int side) {
  EACH (z, side)
    EACH (y, side)
      EACH (x, side) {
        const double point[3] = {x * spacing, y * spacing, z * spacing};
        double sum = 0;
        EACH (a, count) {
          double r2 = 0;
          EACH (c, 3) r2 += square(point[c] - charges[a][c]);
          double r = sqrt(fmax(r2, 0.25));
          sum += charges[a][3] * exp(-kappa * r) / r;
        }
        *potential++ = sum;
      }
}
