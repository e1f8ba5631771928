// What a translator may not simplify: NaN, infinities, signed zero, and the order and rounding of operations.
#pragma OPENCL FP_CONTRACT OFF
#include "check.h"

// NaNs may differ in their bits.
int bits(float x) { return isnan(x) ? -1 : as_int(x); }

kernel void float_semantics(global const int* in, global ushort* out) {
  BEGIN;
  const float special[8] = {0.0f, -0.0f, INFINITY, -INFINITY, NAN, 1.0f, -2.5f, FLT_MAX};
  const float a = special[id & 7], b = special[id >> 3 & 7];
  SEE8((int8)(a < b, !(a >= b), a == b, a != b, a == a, !a, a && b, (bool)a));
  SEE(bits(a < b ? a : b));
  SEE(bits(a >= b ? a : b));
  if (a > b)
    SEE(1);
  else if (a <= b)
    SEE(2);
  END_SECTION(0);

  SEE4((int4)(bits(a + 0.0f), bits(a * 0.0f), bits(0.0f - a), bits(-a)));
  SEE4((int4)(bits(a - a), bits(a + b), bits(a * b), bits(a * 1.0f)));
  SEE(bits(fabs(a)));
  SEE(bits(fmin(a, 3.0f)));
  SEE(bits(copysign(2.0f, isnan(b) ? 1.0f : b)));
  END_SECTION(1);

  const float x = as_float(0x3f800000 | (r & 0x7fffff));
  const float square = x * x;
  SEE(bits(x * x - square));
  SEE(bits(fma(x, x, -square)));
  SEE(bits(x + 4096.0f - 4096.0f));
  SEE(bits(x * 3.0f * 0.1f));
  float sum = 16777216.0f;
  for (int i = 0; i < 8; i++) sum += x * 0.5f;
  SEE(bits(sum));
  SEE4((int4)(bits(0x1.fffffep-3f), bits(1e-37f), bits(0.1f), bits(16777217)));
  END_SECTION(2);
}
