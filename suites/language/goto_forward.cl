// Forward jumps: out of nested loops, to the end of a loop's body, and along a chain of clean-up labels.
#include "check.h"

int staged(int fail_at) {
  int log = 1;
  if (fail_at == 0) goto done;
  log = log * 10 + 2;
  if (fail_at == 1) goto undo_first;
  log = log * 10 + 3;
  if (fail_at == 2) goto undo_second;
  return -log;
undo_second:
  log = log * 10 + 4;
undo_first:
  log = log * 10 + 5;
done:
  return log;
}

kernel void goto_forward(global const int* in, global ushort* out) {
  BEGIN;
  int i, j = -1;
  for (i = 0; i < 5; i++) {
    for (j = 0; j < 4; j++) {
      if (i * 4 + j == id % 23) goto found;
      if (r >> (i + j) & 1) goto next_row;
      SEE(j);
    }
    SEE(100);
  next_row:;
  }
  SEE(200);
found:
  SEE2((int2)(i, j));
  END_SECTION(0);

  SEE(staged(id & 3));
  SEE(staged(r & 3));
  END_SECTION(1);

  // The two jumps cross each other.
  if (id % 3 == 0) goto first;
  SEE(1);
  if (r & 1) goto second;
  SEE(2);
first:
  SEE(3);
  switch (id & 3) {
    case 1: goto last;
    case 2: SEE(4);
  }
second:
  SEE(5);
last:
  END_SECTION(2);
}
