// switch with fall-through, a default in the middle, nesting, and break and continue inside a loop.
#include "check.h"

int classify(long x) {
  switch (x) {
    case -1: return 10;
    case 0x100000000L: return 20;
    case 0:
    case 2: x += 5;
  }
  return x;
}

kernel void switch_forms(global const int* in, global ushort* out, int three) {
  BEGIN;
  switch (id % 7) {
    case 4: SEE(1);
    case 0: SEE(2); break;
    default: SEE(3);
    case 2: {
      SEE(4);
      if (r & 1) break;
      SEE(5);
    }
    case 6: SEE(6);
  }
  switch (three) {
    case 3:
      if (id & 2) break;
      SEE(7);
    case 4: SEE(8);
  }
  switch (r) {}
  END_SECTION(0);

  int state = r & 3;
  for (int i = 0; i < 9; i++) {
    switch (state++ & 3) {
      case 0: continue;
      case 1:
        switch ((id + i) % 3) {
          case 0: state += 2; continue;
          case 1: break;
          default: SEE(i);
        }
        SEE(state);
        break;
      case 2:
        for (int j = 0; j < 4; j++) {
          if (j == id % 5) break;
          SEE(j);
        }
      default: state += id & 1;
    }
    SEE(state);
  }
  END_SECTION(1);

  SEE(classify((long)(id % 5 - 1) << (r & 32)));
  switch ((char)(id * 32)) {
    int declared;
    case -128: declared = id; SEE(declared); break;
    case 128: SEE(-1); break;
    case ' ': SEE(-2);
  }
  END_SECTION(2);
}
