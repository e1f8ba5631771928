// Barriers under conditions that are the same across a group, though they are computed from varying values.
#include "../language/check.h"

#define SHARE(value) (barrier(CLK_LOCAL_MEM_FENCE), slots[lid] = (value), barrier(CLK_LOCAL_MEM_FENCE))

kernel void barriers_in_branches(global const int* in, global ushort* out) {
  BEGIN;
  local int slots[40];
  const int lid = get_local_id(0), group = id / 40;
  if (group & 1) {
    SHARE(r);
    SEE(slots[39 - lid]);
  } else if (id - lid == 80) {
    SHARE(id);
    SEE(slots[lid / 2]);
  }
  switch (group) {
    case 0: SHARE(~r);
    case 2:
      SHARE(r ^ id);
      SEE(slots[(lid + 1) % 40]);
      break;
    default: SEE(5);
  }
  END_SECTION(0);

  SHARE(r & 7);
  const int rounds = slots[11] + 2;
  for (int i = lid; i < rounds * 40; i += 40) {
    if (i / 40 == 1) continue;
    SHARE(i);
    for (int j = 0; j < lid % 3; j++) SEE(slots[j + 3]);
    if (slots[0] >= 200) break;
    do {
      SHARE(h);
      SEE(slots[lid ^ 1]);
    } while ((slots[5] & 3) == 1);
  }
  END_SECTION(1);

  if (group == 1) return;
  SHARE(r);
  if (lid > 30) return;
  SEE(slots[lid + 9]);
  END_SECTION(2);
}
