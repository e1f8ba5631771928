// Quotients round towards zero and remainders take the dividend's sign, by constant, uniform and varying divisors.
#include "check.h"

#define BOTH(a, b) (SEE((a) / (b)), SEE((a) % (b)))

kernel void division(global const int* in, global ushort* out, int minus_seven, uint huge) {
  BEGIN;
  const int edges[4] = {INT_MAX, INT_MIN, INT_MIN + 1, 0};
  const int n = id < 4 ? edges[id] : r, small = id - 48;
  BOTH(n, 8);
  BOTH(n, -8);
  BOTH(n, 7);
  BOTH(small, 4);
  BOTH(n, INT_MIN);
  BOTH((uint)n, 10u);
  BOTH(n, 3u);
  END_SECTION(0);

  BOTH(n, minus_seven);
  BOTH(small, minus_seven);
  BOTH(id, -minus_seven);
  BOTH((uint)n, huge);
  BOTH((uint)n, huge >> 31);
  BOTH(n, small * 4 + 2);
  BOTH((uint)n, (uint)in[id + 1] >> (id & 31) | 1);
  BOTH((char)n, (short)(small | 1));
  END_SECTION(1);

  const long wide = (long)n * in[id + 2] + id;
  BOTH(wide, 1000000007L);
  BOTH(wide, minus_seven);
  BOTH(wide, r | 1);
  BOTH((ulong)wide, (ulong)huge << (id & 31));
  BOTH(get_global_id(0), (size_t)-minus_seven);
  SEE(mul_hi(n, r));
  SEE(mul_hi((ulong)wide, ~(ulong)id));
  END_SECTION(2);
}
