// Replaces each sample with the mean of itself and its two neighbours.
kernel void smooth(global const float* samples, global float* means, int count) {
  int i = get_global_id(0);
  if (i >= count) return;
  float sum = 0;
  for (int offset = -1; offset <= 1; ++offset) sum += samples[clamp(i + offset, 0, count - 1)];
  means[i] = sum / 3;
}
