// One radix-2 pass of a Stockham FFT, with a work-item per butterfly. The host doubles `span` and swaps the buffers.
typedef float2 cfloat;

inline cfloat cmul(cfloat a, cfloat b) { return (cfloat)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

inline cfloat unit(float angle) {
  float c;
  const float s = sincos(angle, &c);
  return (cfloat)(c, s);
}

__kernel void fft_pass(__global const cfloat* src, __global cfloat* dst, int log_span) {
  const int i = get_global_id(0);
  const int span = 1 << log_span;
  const int k = i & (span - 1);

  const cfloat even = src[i];
  const cfloat odd = cmul(src[i + get_global_size(0)], unit(-M_PI_F * k / span));

  const int j = ((i - k) << 1) + k;
  dst[j] = even + odd;
  dst[j + span] = even - odd;
}
