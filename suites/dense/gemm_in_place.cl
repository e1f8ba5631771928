// C = alpha * A * B + beta * C, as a first port of the three nested loops: the sum stays in C.
#define AT(matrix, row, col, ld) matrix[(row) * (ld) + (col)]

__kernel void gemm_in_place(int M, int N, int K, float alpha, __global float* A, __global float* B, float beta,
                            __global float* C) {
  int col = get_global_id(0);
  int row = get_global_id(1);
  if (row >= M || col >= N) return;

  AT(C, row, col, N) = beta * AT(C, row, col, N);
  for (int k = 0; k < K; k++) AT(C, row, col, N) += alpha * AT(A, row, k, K) * AT(B, k, col, N);
}
