float cnd(float d) {
  float t = 1.0f / (1.0f + 0.2316419f * fabs(d));
  float p = 0.39894228f * exp(-0.5f * d * d) *
            t * (0.31938153f + t * (-0.356563782f + t * (1.781477937f + t * (-1.821255978f + t * 1.330274429f))));
  return d > 0 ? 1.0f - p : p;
}
kernel void k(global const float* price, global const float* strike, global const float* years, global float* call) {
  int i = get_global_id(0);
  float s = price[i], x = strike[i], t = years[i], vol = 0.3f * sqrt(t);
  float d = (log(s / x) + 0.065f * t) / vol;
  call[i] = s * cnd(d) - x * exp(-0.02f * t) * cnd(d - vol);
}
