kernel void k(global int* steps, int width, int limit) {
  int px = get_global_id(0), py = get_global_id(1);
  float cx = px * 0.0029296875f - 2.0f, cy = py * 0.00390625f - 1.0f, x = 0, y = 0;
  int n = 0;
  while (n < limit && x * x + y * y < 4.0f) {
    float t = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = t;
    ++n;
  }
  steps[py * width + px] = n;
}
