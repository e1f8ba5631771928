// The work-item functions in three dimensions, with offsets, and with dimensions that vary or do not exist.
#include "check.h"

size_t id_in_callee(uint d) { return get_global_id(d); }

kernel void global_offsets(global const int* in, global ushort* out) {
  BEGIN;
  SEE(get_work_dim());
  for (uint d = 0; d < 3; d++) {
    SEE4((ulong4)(get_global_id(d), get_local_id(d), get_group_id(d), get_global_offset(d)));
    SEE3((ulong3)(get_global_size(d), get_local_size(d), get_num_groups(d)));
  }
  END_SECTION(0);

  const uint d = (uint)r % 3;
  SEE(id_in_callee(d));
  SEE(get_local_id(d) + 10 * get_group_id(d) + 100 * get_num_groups(d));
  SEE(get_global_id(d) - get_group_id(d) * get_local_size(d) - get_local_id(d));
  END_SECTION(1);

  const int x = get_global_id(0), y = get_global_id(1);
  if (x < 12 && y >= 101) SEE(in[x + y]);
  if (get_global_id(2) > 1000001) SEE(in[x]);
  END_SECTION(2);
}
