// One step of the Adam optimiser with decoupled weight decay.
typedef struct {
  float rate, beta1, beta2, epsilon, decay;
  int step;
} Settings;

__kernel void adam(__global float* weight, __global const float* gradient, __global float* m, __global float* v,
                   const Settings s, const ulong n) {
  const size_t i = get_global_id(0);
  if (i >= n) return;

  const float g = gradient[i];
  m[i] = s.beta1 * m[i] + (1.0f - s.beta1) * g;
  v[i] = s.beta2 * v[i] + (1.0f - s.beta2) * g * g;
  const float m_hat = m[i] / (1.0f - pown(s.beta1, s.step));
  const float v_hat = v[i] / (1.0f - pown(s.beta2, s.step));
  weight[i] -= s.rate * (m_hat / (sqrt(v_hat) + s.epsilon) + s.decay * weight[i]);
}
