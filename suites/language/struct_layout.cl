// Sizes and offsets of padded, packed and aligned structs, and access to members that are not aligned.
#include "check.h"

typedef struct {
  char a;
  long b;
  short c;
} Padded;

typedef struct __attribute__((packed)) {
  char a;
  int b;
  short c[2];
  long d;
} Packed;

typedef struct {
  char a;
  int b __attribute__((aligned(16)));
  short c __attribute__((packed));
  uchar2 d;
} __attribute__((aligned(32))) Aligned;

typedef struct {
  char a;
  Packed inner[2];
  float4 v;
} Outer;

#define OFFSET(object, member) ((char*)&(object).member - (char*)&(object))

kernel void struct_layout(global const int* in, global ushort* out, global Packed* memory) {
  BEGIN;
  Padded padded;
  Aligned aligned[2];
  Outer outer;
  SEE4((int4)(sizeof(Padded), sizeof(Packed), sizeof(Aligned), sizeof(Outer)));
  SEE(OFFSET(padded, c));
  SEE(OFFSET(aligned[1], d));
  SEE(OFFSET(outer, inner[id & 1].c[1]));
  SEE(OFFSET(outer, v));
  SEE((size_t)&aligned[id & 1] % 32);
  END_SECTION(0);

  const Packed read = ((global const Packed*)in)[id / 5];
  SEE4((long4)(read.a, read.b, read.c[r & 1], read.d));
  outer.inner[0] = outer.inner[1] = read;
  outer.inner[id & 1].b ^= id;
  SEE(outer.inner[0].b);
  SEE(outer.inner[1].d);
  END_SECTION(1);

  memory[id] = read;
  memory[id].d = (long)r * id;
  memory[id].c[id & 1] = -id;
  for (int i = 0; i < sizeof(Packed); i++) SEE(((global uchar*)memory)[id * sizeof(Packed) + i]);
  END_SECTION(2);
}
