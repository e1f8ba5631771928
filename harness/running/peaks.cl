// The kernels that measure a device's peaks.

kernel void triad(global float* a, global const float* b, global const float* c) {
  const size_t i = get_global_id(0);
  a[i] = b[i] + 2.0f * c[i];
}

#if WIDTH == 16
typedef float16 T;
#else
typedef float T;
#endif

// Eight independent chains of multiply-adds, each of which settles at 2.
#define STEP(x) x = x * factor + addend
kernel void arithmetic(global float* out, float factor, float addend, int steps) {
  const float start = get_global_id(0) & 3;
  T a = start, b = a + 1, c = a + 2, d = a + 3, e = a + 4, f = a + 5, g = a + 6, h = a + 7;
#if WIDTH == 16
  const T lanes = (T)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) * 8;
  a += lanes; b += lanes; c += lanes; d += lanes; e += lanes; f += lanes; g += lanes; h += lanes;
#endif
#pragma unroll 8
  for (int i = 0; i < steps; i++) {
    STEP(a); STEP(b); STEP(c); STEP(d); STEP(e); STEP(f); STEP(g); STEP(h);
  }
  ((global T*)out)[get_global_id(0)] = a + b + c + d + e + f + g + h;
}
