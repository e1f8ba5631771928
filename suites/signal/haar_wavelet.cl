// One level of the Haar transform: averages go to the first half, differences to the second.
__kernel void haar_wavelet(__global const float* signal, __global float* out, const unsigned pairs) {
  const unsigned i = get_global_id(0);
  if (i < pairs) {
    const float even = signal[2 * i];
    const float odd = signal[2 * i + 1];
    out[i] = (even + odd) * M_SQRT1_2_F;
    out[pairs + i] = (even - odd) * M_SQRT1_2_F;
  }
}
