// Kernel arguments of every size, in an order that needs padding, and changed by the kernel.
#include "check.h"

kernel void scalar_arguments(global const int* in, global ushort* out, char c, long l, uchar3 bytes, short s,
                             float4 quad, uchar u, int16 many, float f, ushort2 pair, long3 wide) {
  BEGIN;
  SEE4((long4)(c, l, s, u));
  SEE3(bytes);
  SEE4(quad * f);
  SEE16(many);
  SEE2(pair);
  SEE3(wide);
  END_SECTION(0);

  if (r & 1) c = id;
  while (s < -id * 100) s /= 2;
  quad.yw += id;
  many.even = many.odd + id;
  long* through = id & 2 ? &l : 0;
  if (through) *through -= r;
  in += id % 3;
  SEE4((long4)(c, s, l, *in));
  SEE4(quad);
  SEE16(many);
  END_SECTION(1);
}
