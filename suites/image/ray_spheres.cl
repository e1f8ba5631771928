// A ray caster: the nearest sphere along each pixel's ray, lit by one distant light, with hard shadows.
typedef struct {
  float4 shape;  // centre, and radius in w
  float albedo;
} Sphere;

typedef struct {
  float3 origin, direction;
} Ray;

// The nearest sphere that the ray enters, or -1.
int trace(const Ray* ray, __global const Sphere* spheres, int count, float* nearest) {
  int hit = -1;
  *nearest = MAXFLOAT;
  for (int s = 0; s < count; s++) {
    const float3 to_centre = spheres[s].shape.xyz - ray->origin;
    const float along = dot(to_centre, ray->direction);
    const float3 miss = to_centre - along * ray->direction;
    const float chord2 = spheres[s].shape.w * spheres[s].shape.w - dot(miss, miss);
    if (chord2 < 0.0f) continue;

    const float t = along - sqrt(chord2);
    if (t > 1e-3f && t < *nearest) {
      *nearest = t;
      hit = s;
    }
  }
  return hit;
}

__kernel void ray_spheres(__global const Sphere* spheres, int count, __global float* image, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;

  Ray ray;
  ray.origin = (float3)(0.0f);
  ray.direction = normalize((float3)(x - 0.5f * width, y - 0.5f * height, width));

  float t, shade = 0.0f;
  const int hit = trace(&ray, spheres, count, &t);
  if (hit >= 0) {
    const float3 point = t * ray.direction;
    const Ray to_light = {point, normalize((float3)(1.0f, 2.0f, -2.0f))};
    const float facing = dot(normalize(point - spheres[hit].shape.xyz), to_light.direction);
    shade = 0.1f;
    if (facing > 0.0f && trace(&to_light, spheres, count, &t) < 0) shade += facing;
    shade *= spheres[hit].albedo;
  }
  image[y * width + x] = shade;
}
