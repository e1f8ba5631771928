// One buffer passed as two arguments: a store through either is seen through the other.
#include "../language/check.h"

kernel void aliased_arguments(global const int* in, global ushort* out, global uint* a, global uint* b, int three) {
  BEGIN;
  a[id] = r;
  b[id] += 1;
  SEE(a[id]);
  for (int i = 0; i < three; i++) a[id] += b[id] >> 1;
  SEE(b[id]);
  END_SECTION(0);

  // The sum in memory is also reached through an index that is only sometimes the same.
  const int items = get_global_size(0);
  a[items + id] = 5;
  for (int i = 0; i < 2 * three; i++) {
    a[id] += i;
    a[(r >> i & 1) * items + id] *= 3;
  }
  SEE2((uint2)(a[id], a[items + id]));
  END_SECTION(1);

  // The bound of the loop changes under it.
  b[id] = 9;
  for (uint i = 0; i < b[id]; i++) a[id] -= r >> i & 1;
  SEE(b[id]);
  END_SECTION(2);
}
