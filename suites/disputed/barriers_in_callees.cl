// Barriers in functions that are called from several places, from conditions and from within expressions.
#include "../language/check.h"

int from_neighbour(local int* slots, int mine, int distance) {
  slots[get_local_id(0)] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  const int theirs = slots[(get_local_id(0) + distance) % get_local_size(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  return theirs;
}

bool anyone(local int* flag, bool mine) {
  if (get_local_id(0) == 0) *flag = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (mine) atomic_or(flag, 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  const bool result = *flag;
  barrier(CLK_LOCAL_MEM_FENCE);
  return result;
}

int spread(local int* slots, int mine, int rounds) {
  for (int i = 1;; i++) {
    if (i > rounds) return mine;
    mine ^= from_neighbour(slots, mine, i) >> 1;
  }
}

kernel void barriers_in_callees(global const int* in, global ushort* out, local int* slots) {
  BEGIN;
  SEE(id * 3 + from_neighbour(slots, r >> 4, 1));
  SEE(from_neighbour(slots, from_neighbour(slots, id, 2) * 2, id % 5));
  SEE(spread(slots, r, get_group_id(0)));
  END_SECTION(0);

  uint left = r & 0xfff;
  while (anyone(slots, left > 40)) {
    if (left > 40) left /= 3;
    SEE(left);
  }
  if (anyone(slots, id == 50) && anyone(slots, left == 1000)) SEE(1);
  SEE(anyone(slots, id == 3) ? from_neighbour(slots, id, 7) : -1);
  END_SECTION(1);
}
