// C = A * B with tiles in local memory and a block of C in each work-item's registers.
// M and N are multiples of TILE, and K of DEPTH.
#define TILE 64
#define DEPTH 16
#ifndef BLOCK
#define BLOCK 4
#endif
#define THREADS (TILE / BLOCK)

__kernel __attribute__((reqd_work_group_size(THREADS, THREADS, 1)))
void gemm_blocked(const int M, const int N, const int K, const __global float* A, const __global float* B,
                  __global float* C) {
  const int tx = get_local_id(0), ty = get_local_id(1);
  const int tid = ty * THREADS + tx;
  const int col0 = TILE * get_group_id(0), row0 = TILE * get_group_id(1);

  __local float As[DEPTH][TILE + 1];  // transposed, and padded against bank conflicts
  __local float Bs[DEPTH][TILE];

  float acc[BLOCK][BLOCK];
#pragma unroll
  for (int i = 0; i < BLOCK; i++)
#pragma unroll
    for (int j = 0; j < BLOCK; j++) acc[i][j] = 0.0f;

  for (int k0 = 0; k0 < K; k0 += DEPTH) {
    for (int e = tid; e < TILE * DEPTH; e += THREADS * THREADS) {
      As[e % DEPTH][e / DEPTH] = A[(row0 + e / DEPTH) * K + k0 + e % DEPTH];
      Bs[e / TILE][e % TILE] = B[(k0 + e / TILE) * N + col0 + e % TILE];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int k = 0; k < DEPTH; k++) {
      float b[BLOCK];
#pragma unroll
      for (int j = 0; j < BLOCK; j++) b[j] = Bs[k][tx + j * THREADS];
#pragma unroll
      for (int i = 0; i < BLOCK; i++) {
        const float a = As[k][ty + i * THREADS];
#pragma unroll
        for (int j = 0; j < BLOCK; j++) acc[i][j] = mad(a, b[j], acc[i][j]);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  for (int i = 0; i < BLOCK; i++)
    for (int j = 0; j < BLOCK; j++) C[(row0 + ty + i * THREADS) * N + col0 + tx + j * THREADS] = acc[i][j];
}
