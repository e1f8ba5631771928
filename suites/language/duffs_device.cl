// Case labels inside a loop and inside the branches of an if.
#include "check.h"

// A coroutine: each call resumes after the last return.
int next_value(int* line, int* i, int limit) {
  switch (*line) {
    case 0:
      for (*i = 0; *i < limit; ++*i) {
        *line = 1;
        return *i;
        case 1:
          if (*i & 1) {
            *line = 2;
            return -*i;
            case 2:;
          }
      }
  }
  *line = 3;
  return 99;
}

kernel void duffs_device(global const int* in, global ushort* out) {
  BEGIN;
  global const int* from = in;
  const int count = 1 + id % 19;
  int rounds = (count + 3) / 4;
  switch (count % 4) {
    case 0:
      do {
        SEE(*from++);
        case 3: SEE(*from++ ^ 3);
        case 2: SEE(*from++ ^ 2);
        case 1: SEE(*from++ ^ 1);
      } while (--rounds > 0);
  }
  SEE(from - in);
  END_SECTION(0);

  int line = 0, i = 0;
  for (int call = 0; call < 9; call++) SEE(next_value(&line, &i, r & 7));
  END_SECTION(1);
}
