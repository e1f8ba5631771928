// The gates of a small LSTM whose recurrent weights are diagonal. The host launches it once per time step.
inline float sigmoid(float x) { return 1.0f / (1.0f + exp(-x)); }

// `inputs` holds, for each step, the four gates' pre-activations: input, forget, candidate and output.
__kernel void lstm_step(__global const float* inputs, __global const float* recurrent, __global float* cell,
                        __global float* hidden, int units, int step) {
  const int u = get_global_id(0);
  if (u >= units) return;

  float gate[4];
  for (int g = 0; g < 4; g++) gate[g] = inputs[(step * 4 + g) * units + u] + recurrent[g * units + u] * hidden[u];

  cell[u] = sigmoid(gate[1]) * cell[u] + sigmoid(gate[0]) * tanh(gate[2]);
  hidden[u] = sigmoid(gate[3]) * tanh(cell[u]);
}
