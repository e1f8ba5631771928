// Indices that look consecutive, but wrap part of the way through a group.
#include "check.h"

kernel void wrapping_indices(global const int* in, global ushort* out, global int* memory, uint near_top) {
  BEGIN;
  const uint u = get_global_id(0);
  SEE(in[(uchar)(id + 200)]);
  SEE((in + 128)[(char)(id + 100)]);
  SEE(in[(ushort)(id + 65500) % 256]);
  SEE(in[(id + 250) & 255]);
  uchar walker = 3 * id;
  for (int i = 0; i < 4; i++, walker += 70) SEE(in[walker]);
  END_SECTION(0);

  // near_top is 2^32 - 20.
  const uint wrapped = u + near_top;
  if (wrapped < 100) SEE(in[wrapped]);
  if (u - 5 < 50) SEE(in[u - 5]);
  SEE(in[wrapped + 20]);
  SEE(in[u * 0x80000001u * 2u]);
  SEE((ulong)wrapped + 1);
  SEE(wrapped > near_top);
  SEE((int)(u + 0x7fffffe0u) > 0);
  SEE(get_global_id(0) - 30 < 40);
  SEE(id - 30 < 40u);
  for (uint i = wrapped; i > 10 && i != u + near_top + 3; i++) SEE(i);
  END_SECTION(1);

  memory[(uchar)(id + 220)] = r;
  barrier(CLK_GLOBAL_MEM_FENCE);
  SEE(memory[(uchar)((id ^ 1) - 36)]);
  END_SECTION(2);
}
