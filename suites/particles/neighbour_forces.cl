// Soft-core Lennard-Jones forces from a neighbour list, in a periodic box, in double precision.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef struct {
  double x, y, z;
} vec3;

inline double nearest_image(double d, double box) { return d - box * rint(d / box); }

__kernel void neighbour_forces(__global const vec3* position, __global const int* neighbours, __global vec3* force,
                               int atoms, int per_atom, double box, double cutoff2) {
  const int i = get_global_id(0);
  if (i >= atoms) return;

  const vec3 p = position[i];
  vec3 f = {0.0, 0.0, 0.0};
  for (int k = 0; k < per_atom; k++) {
    const int j = neighbours[k * atoms + i];
    const double dx = nearest_image(p.x - position[j].x, box);
    const double dy = nearest_image(p.y - position[j].y, box);
    const double dz = nearest_image(p.z - position[j].z, box);
    const double r2 = dx * dx + dy * dy + dz * dz;

    if (j != i && r2 < cutoff2) {
      const double inv2 = 1.0 / (r2 + 0.8);
      const double inv6 = inv2 * inv2 * inv2;
      const double magnitude = 24.0 * inv2 * inv6 * (2.0 * inv6 - 1.0);
      f.x += magnitude * dx;
      f.y += magnitude * dy;
      f.z += magnitude * dz;
    }
  }
  force[i] = f;
}
