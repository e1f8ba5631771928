// A causal FIR filter over 16-bit audio with Q15 taps. Samples before the start are silence.
__kernel void fir_filter(__global const short* in, __global short* out, __constant short* taps, int ntaps, int n) {
  const int t = get_global_id(0);
  if (t >= n) return;

  int acc = 1 << 14;  // round to nearest
  for (int k = 0; k < ntaps; k++) {
    if (t - k >= 0) acc = mad24((int)taps[k], (int)in[t - k], acc);
  }
  out[t] = convert_short_sat(acc >> 15);
}
