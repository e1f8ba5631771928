// A shift count is taken modulo the width of the promoted left operand.
#include "check.h"

kernel void shifts(global const int* in, global ushort* out, int thirty_three) {
  BEGIN;
  const uint u = r;
  const ulong wide = (ulong)u * 0x100000001UL;
  SEE(u << id);
  SEE(u >> id);
  SEE(r >> id);
  SEE(u << -id);
  SEE(u >> thirty_three);
  SEE(u << (long)id);
  SEE(1u << id | 1u >> id);
  END_SECTION(0);

  SEE(wide << id);
  SEE(wide >> (uchar)r);
  SEE((long)wide >> id);
  SEE(wide << thirty_three);
  SEE(in[(uint)id << thirty_three]);
  SEE((uchar)r << (id & 15));
  SEE((char)r >> id);
  uchar narrow = r;
  narrow >>= id % 12;
  SEE(narrow);
  ushort word = r;
  word <<= 32 + id % 10;
  SEE(word);
  END_SECTION(1);

  SEE4((uint4)(u) >> (uint4)(id, 32, 33, u));
  SEE2((ulong2)(wide, 1) << id);
  SEE(rotate(u, (uint)id));
  SEE(rotate((uchar)r, (uchar)id));
  SEE(rotate(wide, (ulong)r));
  SEE(u << id | u >> (32 - id));
  END_SECTION(2);
}
