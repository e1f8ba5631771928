// y = alpha * x + y
__kernel void saxpy(const int n, const float alpha, __global const float* x, __global float* y) {
  const int i = get_global_id(0);
  if (i < n) y[i] = alpha * x[i] + y[i];
}
