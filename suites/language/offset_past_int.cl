// Global ids that cross 2^31 within a group, so that they are consecutive as size_t and uint, but not as int.
#include "check.h"

kernel void offset_past_int(global const int* in, global ushort* out) {
  BEGIN;
  const size_t wide = get_global_id(0);
  const uint u = wide;
  SEE(wide);
  SEE(u * 2);
  SEE(as_int(u) < 0);
  SEE((long)as_int(u));
  if (wide < 0x80000005) SEE(in[wide - get_global_offset(0)]);
  if (u >= 0x80000000) SEE(in[u & 0xff] ^ r);
  END_SECTION(0);

  // Dimensions that the launch does not have.
  SEE4((ulong4)(get_global_id(1), get_local_id(2), get_group_id(1), get_global_offset(2)));
  SEE3((ulong3)(get_global_size(2), get_local_size(1), get_num_groups(2)));
  END_SECTION(1);
}
