// A group that loops by goto, and jumps over a barrier, all together.
#include "check.h"

kernel void goto_with_barriers(global const int* in, global ushort* out) {
  BEGIN;
  local int ring[64];
  const int lid = get_local_id(0), size = get_local_size(0);
  int value = r >> 8, rounds = 2 + get_group_id(0);
pass_on:
  ring[lid] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = ring[(lid + rounds) % size];
  if (value & 1) goto odd;
  value /= 2;
odd:
  SEE(value);
  if (--rounds == 0) goto finish;
  barrier(CLK_LOCAL_MEM_FENCE);
  goto pass_on;
finish:
  END_SECTION(0);
}
