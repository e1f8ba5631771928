// A kernel that calls other kernels, one of which returns early and one of which has a barrier.
#include "check.h"

kernel void add_where_odd(global int* data, int amount) {
  const size_t i = get_global_id(0);
  if (data[i] % 2 == 0) return;
  amount *= 2;
  data[i] += amount;
}

kernel void reverse_group(global int* data, local int* scratch) {
  scratch[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void kernels_as_functions(global const int* in, global ushort* out, global int* data, local int* scratch) {
  BEGIN;
  SEE(data[id]);
  data[id] = r >> 8;
  add_where_odd(data, id);
  if (id % 3) add_where_odd(data, 1000);
  SEE(data[id]);
  END_SECTION(0);

  for (int i = 0; i < 3; i++) {
    reverse_group(data, scratch);
    add_where_odd(data, id + i);
  }
  SEE(data[id]);
  END_SECTION(1);
}
