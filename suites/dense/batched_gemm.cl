// Many small products C[b] = A[b] * B[b]. The third dimension picks the matrix.
kernel void batched_gemm(global const float* A, global const float* B, global float* C, const int n) {
  const size_t col = get_global_id(0);
  const size_t row = get_global_id(1);
  const size_t offset = get_global_id(2) * n * n;
  A += offset;
  B += offset;
  C += offset;

  float sum = 0.0f;
  for (int k = 0; k < n; ++k) sum = fma(A[row * n + k], B[k * n + col], sum);
  C[row * n + col] = sum;
}
