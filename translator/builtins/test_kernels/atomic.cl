#include "expect.cl"

global atomic_long total;
global atomic_double highest;
global atomic_half halves[2];
global atomic_flag flags[96];

kernel void k(global int* failed) {
  const int id = get_local_id(0);
  local int count, least, owners[48];
  local atomic_uint sum;
  local atomic_float real_sum;
  if (id == 0) {
    count = 0;
    least = INT_MAX;
    atomic_init(&sum, 0);
    atomic_store(&real_sum, 100);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const int ticket = atomic_inc(&count);
  owners[ticket] = id;
  atomic_min(&least, 5 - id);
  uint seen = atomic_load_explicit(&sum, memory_order_relaxed, memory_scope_work_group);
  while (!atomic_compare_exchange_strong(&sum, &seen, seen + id)) {
  }
  atomic_fetch_sub_explicit(&real_sum, 0.5f, memory_order_relaxed);
  atomic_fetch_max(&highest, id + 0.25);
  atomic_fetch_add(&halves[get_group_id(0)], (half)2);
  EXPECT(atomic_fetch_add(&total, 1L << 40) % (1L << 40) == 0);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  EXPECT(count == 48 && owners[ticket] == id && least == -42 && atomic_load(&sum) == 47 * 24);
  EXPECT(atomic_load(&total) >= 48L << 40);
  EXPECT(atomic_load(&real_sum) == 76 && atomic_load(&highest) == 47.25);
  EXPECT(atomic_load(&halves[get_group_id(0)]) == 96);

  global atomic_flag* flag = &flags[get_global_id(0)];
  const bool first = atomic_flag_test_and_set(flag);
  const bool second = atomic_flag_test_and_set(flag);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
  atomic_flag_clear(flag);
  const bool third = atomic_flag_test_and_set(flag);
  EXPECT(!first && second && !third);
}
