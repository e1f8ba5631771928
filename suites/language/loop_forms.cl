// continue in do-while and for, loops that run no times, and counters that are read after a divergent loop.
#include "check.h"

kernel void loop_forms(global const int* in, global ushort* out, int three) {
  BEGIN;
  int n = id % 6;
  do {
    if (n & 1) continue;
    SEE(n);
  } while (n-- > 0);
  SEE(n);
  do {
    if (r & 1) continue;
    if (r & 2) break;
    SEE(7);
  } while (0);
  END_SECTION(0);

  // These counters are the same for all who are still in the loop, but not afterwards.
  int i, last = -1;
  for (i = 0; i < 3 * three; i++) {
    if (i == id % 11) break;
    if (r >> i & 1) continue;
    last = i;
  }
  SEE2((int2)(i, last));
  SEE(in[i]);
  int k = 0;
  while (in[k] % 5 != id % 5 && k < 20) k++;
  for (int j = 0; j < k; j += three) SEE(j);
  END_SECTION(1);

  for (int a = 0, b = id % 9; a < b; a++, b--) SEE(a * b);
  for (int j = id; j < three; j++) SEE(j);
  for (uchar c = 250 + id % 6; c != 3; c++) SEE(c);
  for (uint u = id % 4; u < 4; u--) SEE(u);
  for (float f = 0; f < id % 3; f += 0.5f) SEE(f * 2);
  for (int j = 0, limit = 8; j < limit; j++) {
    if (r >> j & 1) limit--;
    if (j == id % 8) j++;
    SEE(j);
  }
  END_SECTION(2);
}
