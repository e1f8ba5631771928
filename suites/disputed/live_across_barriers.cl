// Values of every kind that must survive a barrier, including ones whose source has changed since.
#include "../language/check.h"

typedef struct {
  char c;
  long l;
} Mixed;

kernel void live_across_barriers(global const int* in, global ushort* out, global int* memory, int shift) {
  BEGIN;
  local int slots[128], single;
  const int lid = get_local_id(0), mirror = get_local_size(0) - 1 - lid;
  slots[lid] = memory[id] = r;
  if (lid == 0) single = id;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  const int old_local = slots[mirror], old_global = memory[id - lid + mirror], old_single = single;
  int base = lid + shift;
  const int derived = base * 2;
  base = 0;
  shift += lid & 1;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  slots[lid] = memory[id] = id;
  if (lid == 1) single = -1;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  SEE4((int4)(old_local, old_global, old_single, single));
  SEE3((int3)(derived, base, shift));
  END_SECTION(0);

  bool flag = r & 1;
  float3 v = (float3)(id, 1, r & 7);
  Mixed m = {id, (long)r * r};
  short array[3] = {1, id, 3}, *inner = array + id % 3;
  local int* theirs = slots + mirror;
  int sometimes = 4, previous = -1;
  for (int i = 0; i < 3; i++) {
    if (r >> i & 1) sometimes = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    SEE(previous);
    previous = *theirs + i;
    *inner += flag;
    v = v.yzx;
    barrier(CLK_LOCAL_MEM_FENCE);
    slots[lid] += sometimes;
    flag = !flag;
  }
  SEE3(v);
  SEE(m.c + m.l);
  SEE3(vload3(0, array));
  SEE(sometimes);
  END_SECTION(1);
}
