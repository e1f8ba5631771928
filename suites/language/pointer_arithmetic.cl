// Differences and comparisons of pointers, loops over them, and round trips through integers.
#include "check.h"

typedef struct {
  int a, b, c;
} Triple;

global const int* first_negative(global const int* p, global const int* end) {
  while (p != end && *p >= 0) ++p;
  return p;
}

kernel void pointer_arithmetic(global const int* in, global ushort* out, global const int* same_as_in) {
  BEGIN;
  global const int *p = in + id, *q = &in[r & 127];
  SEE(p - q);
  SEE4((int4)(p < q, p >= q, p == q, p != in));
  SEE((global const char*)q - (global const char*)p);
  SEE(same_as_in + id == p);
  SEE(first_negative(p, p + 3) - in);
  global const Triple* triples = (global const Triple*)in;
  SEE(&triples[id / 2] - &triples[20]);
  SEE(&triples[id / 2].c - q);
  END_SECTION(0);

  for (global const int* at = p; at < p + id % 4; at++) SEE(*at);
  for (global const int* at = q + 5; at > q; at -= 1 + (id & 1)) {
    SEE(*at);
    if (at == q + 1) break;
  }
  if (r & 1) p = q;
  p += 2;
  SEE(*--p);
  SEE(p[1]);
  END_SECTION(1);

  const uintptr_t address = (uintptr_t)(in + id);
  SEE(address - (uintptr_t)in);
  SEE(*(global const int*)(address + 8));
  SEE(*(global const int*)(address & ~(uintptr_t)15));
  long mine[4] = {1, 2, 3, 4};
  const ptrdiff_t gap = &mine[id & 3] - &mine[r & 3];
  SEE(gap);
  SEE((char*)(mine + (id & 3)) - (char*)mine);
  SEE(!p + 2 * (bool)q);
  END_SECTION(2);
}
