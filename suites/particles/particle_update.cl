// A particle system as an array of structs: gravity, drag, a bouncing floor, and ageing.
typedef struct {
  float x, y, z;
  float vx, vy, vz;
  float life;
} Particle;

#define GRAVITY 9.81f
#define RESTITUTION 0.6f

void bounce(Particle* p) {
  if (p->y < 0.0f) {
    p->y = -p->y;
    p->vy = -p->vy * RESTITUTION;
  }
}

__kernel void particle_update(__global Particle* particles, int count, float dt, float drag) {
  const int i = get_global_id(0);
  if (i >= count || particles[i].life <= 0.0f) return;

  Particle p = particles[i];
  const float damping = 1.0f - drag * dt;
  p.vx *= damping;
  p.vy = p.vy * damping - GRAVITY * dt;
  p.vz *= damping;
  p.x += p.vx * dt;
  p.y += p.vy * dt;
  p.z += p.vz * dt;
  bounce(&p);
  p.life -= dt;
  particles[i] = p;
}
