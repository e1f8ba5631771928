// One kernel with barriers, launched with groups of one, of primes, and of shapes that are narrow in dimension 0.
#include "check.h"

kernel void local_sizes(global const int* in, global ushort* out, int first) {
  BEGIN;
  local uint slots[256];
  const int size = get_local_size(0) * get_local_size(1) * get_local_size(2);
  const int lid = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
  slots[lid] = r;
  for (int step = 1; step < size; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid % (2 * step) == 0 && lid + step < size) slots[lid] = slots[lid] * 3 + slots[lid + step];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  SEE(slots[0]);
  SEE(slots[size - 1 - lid]);
  out += first;
  END_SECTION(0);
}
