#include "expect.cl"

int group_sum(int value) { return work_group_reduce_add(value); }

kernel void k(global int* failed) {
  const int id = get_local_id(0);
  EXPECT(get_local_linear_id() == id && get_global_linear_id() == get_global_id(0));
  for (int round = 1; round < 3; ++round) EXPECT(group_sum(id) + group_sum(round) == 47 * 24 + 48 * round);
  EXPECT(work_group_reduce_max(-1.0f - id) == -1);
  EXPECT(work_group_scan_inclusive_add((long)id) == id * (id + 1) / 2);
  EXPECT(work_group_scan_exclusive_min(100U - id) == (id == 0 ? UINT_MAX : 101 - id));
  EXPECT(work_group_scan_exclusive_max((double)id) == (id == 0 ? -INFINITY : id - 1));
  EXPECT(work_group_broadcast(id * 2, 40) == 80);
  EXPECT(work_group_any(id == 47) && !work_group_any(0));
  EXPECT(work_group_all(id + 1) && !work_group_all(id));
}
