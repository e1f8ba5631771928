// Atomic operations from divergent work-items, on shared and separate addresses, with results that no order changes.
#include "check.h"

kernel void atomics(global const int* in, global ushort* out, global int* memory) {
  BEGIN;
  local int cells[8];
  local uint unsigned_max, tickets, taken[4];
  const int lid = get_local_id(0);
  if (lid < 8) cells[lid] = lid == 4 ? -1 : 0;
  if (lid < 4) taken[lid] = 0;
  if (lid == 0) unsigned_max = tickets = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (r & 1) atomic_sub(&cells[0], id);
  for (int i = 0; i < id % 3; i++) atomic_dec(&cells[1]);
  atomic_min(&cells[2], r);
  atomic_max(&unsigned_max, r);
  atomic_xor(&cells[3], r);
  if (id % 9 == 0) atomic_and(&cells[4], ~(1 << (r & 15)));
  atomic_add(&cells[5 + id % 3], r >> 8);
  barrier(CLK_LOCAL_MEM_FENCE);
  SEE8(vload8(0, cells));
  SEE(unsigned_max);
  END_SECTION(0);

  // Every ticket is different, whoever gets it.
  global int* group_counter = memory + get_global_size(0) + get_group_id(0);
  if (r & 2) {
    const uint ticket = atomic_inc(&tickets), other = atomic_add(group_counter, 1);
    atomic_xor(&taken[ticket / 32], 1u << ticket % 32);
    atomic_xor(&taken[2 + other / 32], 1u << other % 32);
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  SEE4(vload4(0, taken));
  SEE(*group_counter);
  END_SECTION(1);

  SEE(atomic_xchg(&memory[id], r));
  SEE(atomic_cmpxchg(&memory[id], id & 1 ? r : 0, id));
  SEE(atomic_max(&memory[id], 20));
  SEE(memory[id]);
  END_SECTION(2);
}
