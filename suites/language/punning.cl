// as_type, and access to objects through pointers to bytes and to their elements.
#include "check.h"

void copy_bytes(void* to, const void* from, size_t n) {
  uchar* d = to;
  const uchar* s = from;
  while (n--) *d++ = *s++;
}

kernel void punning(global const int* in, global ushort* out, global uint* memory) {
  BEGIN;
  SEE(as_uint(-(float)id));
  SEE(as_float(0x40000000 | (r & 0x00ffffff)) * 1024);
  SEE4(as_short4((int2)(r, id)));
  SEE(as_long((float2)(id, -2.0f)));
  SEE8(as_char8((long)r * 77777));
  SEE2(as_ulong2(as_ushort8((int4)(r, id, ~r, 5)).s76543210));
  END_SECTION(0);

  uint word = r;
  ((uchar*)&word)[id & 3] = 0xAB;
  SEE(word);
  int4 v = (int4)(1, 2, id, r);
  ((int*)&v)[r & 3] = -7;
  SEE4(v);
  float real = id + 0.5f;
  copy_bytes(&word, &real, sizeof real);
  SEE(word);
  short table[6] = {1, 2, 3, 4, 5, 6};
  copy_bytes((char*)table + id % 7, &word, 1 + (r & 3));
  for (int i = 0; i < 6; i++) SEE(table[i]);
  END_SECTION(1);

  global uchar* bytes = (global uchar*)memory;
  memory[id] = r;
  bytes[4 * id + (id & 3)] += 1;
  SEE(memory[id]);
  memory[id] ^= 0x01010101;
  SEE(bytes[4 * id + 2]);
  SEE(((global const char*)in)[id]);
  SEE4(((global const int4*)in)[id / 4]);
  END_SECTION(2);
}
