// Narrow vectors are not promoted, so they wrap where scalars do not. A scalar operand is widened to the vector.
#include "check.h"

kernel void vector_arithmetic(global const int* in, global ushort* out) {
  BEGIN;
  const uchar4 b = as_uchar4(r);
  const ushort2 s = as_ushort2(r);
  SEE4((b + b.wzyx) / (uchar)2);
  SEE((b.x + b.w) / 2);
  SEE4((b * b) >> 4);
  SEE4(-b);
  SEE4(~b >> 1);
  SEE2((s * s.yx) % (ushort)1000);
  SEE2(s - (ushort)40000 > s);
  END_SECTION(0);

  SEE4(b << (uchar4)(id));
  SEE(b.x << (id & 15));
  SEE4(as_char4(r) >> (char4)(1, 7, 9, id));
  SEE2(s >> (ushort2)(17, id));
  SEE4(as_char4(r) / (char4)(2, -3, 100, 1 + id % 50));
  SEE4(as_char4(r) % (char)7);
  END_SECTION(1);

  uchar4 c = b | (uchar4)(255, 0, 255, 0);
  SEE4(c++);
  SEE4(c);
  c -= b.yyxx;
  c *= (uchar)3;
  SEE4(c);
  float2 f = (float2)(id, r & 63);
  f = 2 * f - 1;
  f += id;
  SEE2(f * 0.5f * f.y);
  SEE2(100 - convert_long2(s) * r);
  END_SECTION(2);
}
