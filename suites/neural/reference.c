// Expected values for the cases in this folder.
#include "../common/reference.h"

void conv2d(const float* input, const float* weights, const float* bias, float* output, int channels, int height,
            int width, int filters) {
  EACH (f, filters)
    EACH (y, height)
      EACH (x, width) {
        double sum = bias[f];
        EACH (tap, 9) {
          const int i = x + tap % 3 - 1, j = y + tap / 3 - 1;
          if (i >= 0 && j >= 0 && i < width && j < height)
            sum += dot(input + j * width + i, height * width, weights + f * channels * 9 + tap, 9, channels);
        }
        *output++ = fmax(sum, 0);
      }
}

void max_pool(int outputs, const float* input, int side, int pooled, int window, int stride, float* output,
              int* source) {
  for (; outputs > 0; outputs -= pooled * pooled, input += side * side)
    EACH (y, pooled)
      EACH (x, pooled) {
        int best = (y * side + x) * stride;
        EACH (j, window)
          EACH (i, window) {
            int at = smaller(y * stride + j, side - 1) * side + smaller(x * stride + i, side - 1);
            if (input[at] > input[best]) best = at;
          }
        *output++ = input[best];
        *source++ = best;
      }
}

void softmax(const float* logits, float* probabilities, int classes, int rows) {
  EACH (r, rows) {
    double sum = 0;
    EACH (c, classes) sum += exp(logits[r * classes + c]);
    EACH (c, classes) probabilities[r * classes + c] = exp(logits[r * classes + c]) / sum;
  }
}

void layer_norm(const float* x, const float* gamma, const float* beta, float* y, int tokens, int quads) {
  const int n = 4 * quads;
  EACH (t, tokens) {
    double mean = 0, variance = 0;
    EACH (i, n) mean += (double)x[t * n + i] / n;
    EACH (i, n) variance += square(x[t * n + i] - mean) / n;
    EACH (i, n) y[t * n + i] = (x[t * n + i] - mean) / sqrt(variance + 1e-5) * gamma[i] + beta[i];
  }
}

static double sigmoid(double x) { return 1 / (1 + exp(-x)); }

void bias_gelu(float* activations, const float* bias, int quads, int rows) {
  EACH (i, 4 * quads * rows) {
    double x = (double)activations[i] + bias[i % (4 * quads)];
    activations[i] = x * sigmoid(sqrt(8 / PI) * (x + 0.044715 * x * x * x));
  }
}

void embedding_bag(const float* table, const int64_t* tokens, float* pooled, int size, int features, int bags) {
  for (const int64_t* bag = tokens; bag < tokens + bags * size; bag += size) {
    int used = 0;
    EACH (t, size) used += bag[t] >= 0;
    EACH (f, features) {
      double mean = 0;
      EACH (t, size)
        if (bag[t] >= 0) mean += (double)table[bag[t] * features + f] / used;
      *pooled++ = mean;
    }
  }
}

void attention(const float (*q)[32], const float (*k)[32], const float (*v)[32], float (*o)[32], int sequence,
               int heads) {
  EACH (query, heads * sequence) {
    double sum[32] = {0}, total = 0;
    for (int key = query - query % sequence; key <= query; key++) {
      double weight = exp(dot(q[query], 1, k[key], 1, 32) / sqrt(32));
      EACH (d, 32) sum[d] += weight * v[key][d];
      total += weight;
    }
    EACH (d, 32) o[query][d] = sum[d] / total;
  }
}

void dense_int8(const int8_t (*input)[4], const int8_t (*weights)[4], const int* bias, int8_t* output, int quads,
                int neurons, int multiplier, int shift, int samples) {
  EACH (s, samples)
    EACH (n, neurons) {
      int sum = bias[n];
      EACH (q, quads)
        EACH (c, 4) sum += input[s * quads + q][c] * weights[q * neurons + n][c];
      *output++ = clamp(floor(ldexp((double)sum * multiplier, -shift) + 0.5), INT8_MIN, INT8_MAX);
    }
}

typedef struct {
  float rate, beta1, beta2, epsilon, decay;
  int step;
} Settings;

void adam(float* weight, const float* gradient, float* m, float* v, const Settings* s, uint64_t n) {
  const double m_bias = 1 - pow(s->beta1, s->step), v_bias = 1 - pow(s->beta2, s->step);
  EACH (i, (int)n) {
    m[i] += (1.0 - s->beta1) * ((double)gradient[i] - m[i]);
    v[i] += (1.0 - s->beta2) * (square(gradient[i]) - v[i]);
    weight[i] -= s->rate * (m[i] / m_bias / (sqrt(v[i] / v_bias) + s->epsilon) + s->decay * weight[i]);
  }
}

void lstm_steps(const float* inputs, const float* recurrent, float* cell, float* hidden, int units, int steps) {
  EACH (u, units) {
    double c = cell[u], h = hidden[u], gate[4];
    EACH (step, steps) {
      EACH (g, 4) gate[g] = inputs[(step * 4 + g) * units + u] + recurrent[g * units + u] * h;
      c = sigmoid(gate[1]) * c + sigmoid(gate[0]) * tanh(gate[2]);
      h = sigmoid(gate[3]) * tanh(c);
    }
    cell[u] = c;
    hidden[u] = h;
  }
}
