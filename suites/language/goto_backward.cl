// Loops made of goto, one of them with two entries, and jumps into blocks.
#include "check.h"

kernel void goto_backward(global const int* in, global ushort* out) {
  BEGIN;
  uint n = id + 1, steps = 0;
again:
  if (n != 1) {
    n = n & 1 ? 3 * n + 1 : n / 2;
    steps++;
    goto again;
  }
  SEE(steps);
  END_SECTION(0);

  int fuel = r & 15;
  if (id & 1) goto pong;
ping:
  SEE(fuel);
  fuel -= 2;
pong:
  SEE(-fuel);
  if (--fuel > 0) goto ping;
  END_SECTION(1);

  int i = id % 4;
  if (r & 16) goto inside;
  for (i = 0; i < 5; i++) {
    SEE(1);
    if (i & 1) {
    inside:
      SEE(i);
    } else {
      SEE(2);
    }
  }
  END_SECTION(2);
}
