// An edge-preserving blur: weights fall with distance and with difference in value. Pixels outside are skipped.
__kernel void bilateral(__global const float* in, __global float* out, int width, int height, int radius,
                        float sigma_space, float sigma_range) {
  const int2 pos = (int2)(get_global_id(0), get_global_id(1));
  if (pos.x >= width || pos.y >= height) return;

  const float centre = in[pos.y * width + pos.x];
  const float space = -0.5f / (sigma_space * sigma_space), range = -0.5f / (sigma_range * sigma_range);
  float sum = 0.0f, total = 0.0f;

  for (int dy = -radius; dy <= radius; dy++) {
    for (int dx = -radius; dx <= radius; dx++) {
      const int2 p = pos + (int2)(dx, dy);
      if (p.x < 0 || p.y < 0 || p.x >= width || p.y >= height) continue;
      const float value = in[p.y * width + p.x];
      const float weight = exp((dx * dx + dy * dy) * space + (value - centre) * (value - centre) * range);
      sum += weight * value;
      total += weight;
    }
  }
  out[pos.y * width + pos.x] = sum / total;
}
