// The mean of a bag's rows of an embedding table. Tokens below zero are padding.
__kernel void embedding_bag(__global const float* table, __global const long* tokens, __global float* pooled,
                            int bag_size, int features) {
  const int feature = get_global_id(0), bag = get_global_id(1);
  if (feature >= features) return;

  float sum = 0.0f;
  int used = 0;
  for (int t = 0; t < bag_size; t++) {
    const long token = tokens[bag * bag_size + t];
    if (token >= 0) {
      sum += table[token * features + feature];
      used++;
    }
  }
  pooled[bag * features + feature] = used ? sum / used : 0.0f;
}
