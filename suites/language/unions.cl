// Reading one member of a union after writing another, in private, local and global memory.
#include "check.h"

typedef union {
  uint word;
  float real;
  uchar bytes[4];
  short2 halves;
  struct {
    ushort low, high;
  } parts;
} Word;

typedef union {
  uchar first;
  ulong2 pair;
  uint4 quad;
  uint words[4];
} Wide;

Word swapped(Word w) {
  w.halves = w.halves.yx;
  return w;
}

kernel void unions(global const int* in, global ushort* out, global Word* memory) {
  BEGIN;
  local Word shared[128];
  Word w = {r};
  SEE(w.bytes[id & 3]);
  w.bytes[r & 3] = id;
  SEE(w.parts.high);
  if (id % 3) w.real = id * 0.5f;
  SEE2(w.halves);
  SEE(swapped(w).word);
  const Word named = {.real = id};
  SEE(named.word);
  END_SECTION(0);

  Wide x;
  x.pair = (ulong2)((ulong)r * 0x9e3779b97f4a7c15UL, id);
  for (int i = 0; i < id % 5; i++) x.words[i] += x.quad.w + i;
  x.first ^= 0x55;
  x.quad.yz = x.quad.zy;
  SEE2(x.pair);
  SEE(sizeof x);
  END_SECTION(1);

  shared[get_local_id(0)] = w;
  memory[id].word = r;
  memory[id].bytes[1] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  SEE(shared[get_local_size(0) - 1 - get_local_id(0)].bytes[2]);
  SEE(memory[id].parts.low);
  END_SECTION(2);
}
