// A 3-vector takes the room of four elements, except in vload3 and vstore3.
#include "check.h"

typedef struct {
  char tag;
  short3 v;
  char after;
} Tagged;

kernel void three_vectors(global const int* in, global ushort* out, global int3* padded, global int* packed) {
  BEGIN;
  SEE(sizeof(float3));
  SEE(sizeof(uchar3[5]));
  SEE(sizeof(Tagged));
  SEE(vec_step(long3));
  int3 v = vload3(id / 3, in) >> 12;
  SEE3(v);
  SEE2(v.lo);
  SEE(v.hi.x);
  SEE2(v.even);
  SEE(v.odd.x);
  v = v.zxy;
  v.even = v.yx;
  SEE3(v);
  END_SECTION(0);

  padded[id] = v;
  vstore3(v + 1, id, packed);
  barrier(CLK_GLOBAL_MEM_FENCE);
  const int other = id - get_local_id(0) + (get_local_id(0) + 1) % get_local_size(0);
  SEE3(padded[other]);
  SEE(((global int*)padded)[4 * other + 2]);
  SEE(packed[3 * other]);
  END_SECTION(1);

  Tagged t[2] = {{1, (short3)(id, 2, 3), 4}, {5, convert_short3(v & 1023), 6}};
  t[r & 1].v = t[~r & 1].v.zyx;
  SEE3(t[0].v);
  SEE3(t[1].v);
  SEE(t[r & 1].after);
  SEE3(as_int3((int4)(v, r)));
  SEE3(v / (int3)(3, -5, id + 1));
  SEE(all(v == v));
  SEE(any(v < 0));
  SEE3(cross(convert_float3(v & 15), (float3)(1, id, -2)));
  END_SECTION(2);
}
