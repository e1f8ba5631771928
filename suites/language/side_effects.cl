// Side effects in conditions and in the operands of && || ?: and the comma, each of which happens once or never.
#include "check.h"

bool note(int* log, int digit, bool result) {
  *log = *log % 100000 * 10 + digit;
  return result;
}

kernel void side_effects(global const int* in, global ushort* out, global int* memory) {
  BEGIN;
  int log = 0, a = id % 3, b = r & 3;
  SEE((note(&log, 1, id & 1) && note(&log, 2, id & 2)) || note(&log, 3, id & 4));
  SEE(log);
  id & 8 ? note(&log, 4, 0) : (note(&log, 5, 0), note(&log, 6, 0));
  SEE(log);
  if (a++ && b--) a += 10;
  if (!a-- || (b += 5) > 6) b *= 2;
  SEE(a > 1 ? a++ : b > 4 ? b-- : (a = b = 77));
  SEE2((int2)(a, b));
  SEE(sizeof(a++) + a);
  END_SECTION(0);

  int n = id % 7;
  while (n-- && note(&log, n, r >> n & 3)) SEE(n);
  for (n = 0; note(&log, 7, n < id % 3), (a = n * 2) < 5; n += 1 + note(&log, 8, r & 1)) {
    if (n == 1) continue;
    SEE(a);
  }
  SEE(log);
  END_SECTION(1);

  int table[4] = {0}, i = id & 1;
  table[i++] += 5;
  table[++i]++;
  int* p = table;
  *p++ -= 2;
  SEE(*p++ = id);
  SEE4(vload4(0, table));
  SEE(i);
  memory[id] = 1;
  SEE(r & 1 && atomic_add(&memory[id], 2) == 1 ? atomic_inc(&memory[id]) : -1);
  SEE(memory[id]++);
  SEE(memory[id] *= 3);
  SEE(max(memory[id]--, 10));
  SEE(memory[id]);
  END_SECTION(2);
}
