// Swizzles on the left of an assignment, where the right side reads the same vector.
#include "check.h"

kernel void swizzle_targets(global const int* in, global ushort* out, global int4* memory) {
  BEGIN;
  int2 p = (int2)(id, r & 255);
  int4 v = (int4)(id, r >> 20, 3, -id);
  p = p.yx;
  SEE2(p);
  p.yx = p;
  SEE2(p);
  v.wzyx = v;
  SEE4(v);
  v.xy = v.yx + v.zz;
  v.yzw = v.xyz;
  SEE4(v);
  v = (int4)(v.w, v.xx, v.y - v.z);
  SEE4(v);
  END_SECTION(0);

  v.zx += v.xz;
  v *= v.x & 3;
  v.wy -= v.y;
  SEE4(v);
  SEE2(v.yw++);
  SEE2(--v.zy);
  SEE2(v.xw = v.wx);
  SEE4(v);
  END_SECTION(1);

  short8 s = (short8)(convert_short4(v & 255), (short2)(id), 7, 9);
  s.even = s.odd;
  s.hi.lo = s.lo.hi.yx;
  if (id & 1) s.s7531 += s.s0123;
  s.odd.hi.x = s.s6 - s.s1;
  SEE8(s);
  END_SECTION(2);

  memory[id] = v;
  memory[id].xz = memory[id].zx;
  if (r & 4) memory[id].hi += memory[id].odd;
  int step = 0;
  memory[id + step++].yw ^= p;
  SEE4(memory[id]);
  SEE(step);
  END_SECTION(3);
}
