// A batch of 256-point FFTs, each in one group's local memory: bit reversal, then eight butterfly stages.
#define LOG_N 8
#define N (1 << LOG_N)

uint reverse_bits(uint x) {
  uint r = 0;
  for (int b = 0; b < LOG_N; b++, x >>= 1) r = (r << 1) | (x & 1);
  return r;
}

__kernel __attribute__((reqd_work_group_size(N / 2, 1, 1)))
void fft_local(__global const float2* in, __global float2* out) {
  __local float2 x[N];
  __local float2 twiddle[N / 2];
  const uint t = get_local_id(0);
  in += get_group_id(0) * N;
  out += get_group_id(0) * N;

  x[reverse_bits(t)] = in[t];
  x[reverse_bits(t + N / 2)] = in[t + N / 2];
  twiddle[t] = (float2)(cospi(2.0f * t / N), -sinpi(2.0f * t / N));
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint stage = 0; stage < LOG_N; stage++) {
    const uint span = 1u << stage, k = t & (span - 1);
    const uint top = ((t >> stage) << (stage + 1)) | k;
    const float2 w = twiddle[k << (LOG_N - 1 - stage)];
    const float2 a = x[top], b = x[top + span];
    const float2 wb = w.xx * b + (float2)(-w.y, w.y) * b.yx;
    x[top] = a + wb;
    x[top + span] = a - wb;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[t] = x[t];
  out[t + N / 2] = x[t + N / 2];
}
