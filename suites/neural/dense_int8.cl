// A quantised fully connected layer: 8-bit products summed in 32 bits, then scaled back by a fixed-point multiplier.
inline int dot4(char4 a, char4 b) {
  const int4 p = convert_int4(a) * convert_int4(b);
  return p.x + p.y + p.z + p.w;
}

__kernel void dense_int8(__global const char4* input, __global const char4* weights, __global const int* bias,
                         __global char* output, int quads, int neurons, int multiplier, int shift) {
  const int neuron = get_global_id(0), sample = get_global_id(1);
  if (neuron >= neurons) return;

  int acc = bias[neuron];
  for (int q = 0; q < quads; q++) acc += dot4(input[sample * quads + q], weights[q * neurons + neuron]);

  const long scaled = ((long)acc * multiplier + (1L << (shift - 1))) >> shift;
  output[sample * neurons + neuron] = convert_char_sat(scaled);
}
