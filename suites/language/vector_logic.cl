// True is -1 in a vector and 1 in a scalar. A vector condition tests the top bit, and evaluates both sides.
#include "check.h"

kernel void vector_logic(global const int* in, global ushort* out) {
  BEGIN;
  const int4 a = (int4)(r % 3, id % 3, 0, -1), b = (int4)(1, r % 2, id & 1, r);
  const float4 f = (float4)(r % 3, -0.0f, id & 1 ? NAN : 1.0f, id);
  SEE4(a < b);
  SEE4(as_uint4(a) >= as_uint4(b));
  SEE4(a == 1);
  SEE4(f != f);
  SEE4(f <= 1.0f);
  SEE4(as_char4(r) > (char)0);
  SEE2(convert_ulong2(a.xy) > 1UL);
  SEE(sizeof(as_short2(r) == as_short2(id)));
  SEE(a.x < b.x);
  END_SECTION(0);

  SEE4(!a);
  SEE4(!f);
  SEE4(a && b);
  SEE4(a || b);
  SEE4(a && id % 2);
  SEE4(~(a > 0) & b);
  SEE4(isnan(f));
  SEE(isnan(f.z));
  SEE(any(a));
  SEE(all(a | b));
  END_SECTION(1);

  SEE4(a ? b : -a);
  SEE4(a < b ? 7 : id);
  SEE4(f > 0.0f ? f : (float4)(2.0f));
  SEE4(id & 2 ? a : b);
  SEE4(select(a, b, b));
  SEE(select(a.x, b.x, a.y));
  SEE4(bitselect(a, b, (int4)(r)));
  END_SECTION(2);
}
