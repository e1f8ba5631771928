// Operations that would trap, behind conditions that keep some or all work-items away from them.
#include "check.h"

kernel void guarded_faults(global const int* in, global ushort* out, global const int* nothing, int zero, long far) {
  BEGIN;
  const int divisor = id % 4 - 1, dividend = id % 8 ? r : INT_MIN;
  SEE(divisor && (divisor != -1 || dividend != INT_MIN) ? dividend / divisor : 0);
  if (divisor > 0) SEE((ulong)r % (ulong)divisor);
  if (id < zero) SEE(100 / zero);
  for (int i = 0; i < id * zero; i++) SEE(in[0] % zero);
  END_SECTION(0);

  if (nothing) SEE(*nothing);
  if (id < zero) SEE(nothing[0] + in[far]);
  SEE(id >= zero || nothing[id]);
  for (int i = id; i < zero; i++) SEE(nothing[3]);
  global const int* some = id % 3 ? in + id : nothing;
  SEE(some ? *some : -1);
  const long index = r & 1 ? id : far;
  if (index < far) SEE(in[index]);
  int small[2] = {1, 2};
  const uint wild = r & 2 ? id & 1 : 1u << 30;
  if (wild < 2) small[wild] = id;
  SEE(wild < 2 ? small[1 - wild] : small[0]);
  END_SECTION(1);

  if (id < zero) out[far] = 1;
  if (r == 0 && id == 0) {
    while (zero == 0) h++;
  }
  SEE(id);
  END_SECTION(2);
}
