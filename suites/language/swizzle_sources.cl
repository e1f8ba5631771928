// Swizzles of wide vectors, of other swizzles and of temporaries, and vector literals made of parts.
#include "check.h"

int4 counted(int* calls, int x) { return (int4)(x, x + 1, x + 2, ++*calls); }

kernel void swizzle_sources(global const int* in, global ushort* out) {
  BEGIN;
  const uchar16 b = as_uchar16((int4)(r, ~r, id * 0x010305, r >> 3));
  SEE8(b.even);
  SEE4(b.odd.hi);
  SEE2(b.hi.lo.odd);
  SEE4(b.sfA0c);
  SEE16(b.sFEDCBA9876543210);
  SEE(b.s9876.wzy.yx.x);
  END_SECTION(0);

  const int2 p = (int2)(id, r >> 8);
  SEE4(p.xyyx);
  SEE8(p.s01100011);
  SEE8((int8)(p, 1, p.yxy, (int2)(id)));
  SEE16((long16)(convert_long8(b.lo), (long4)(r), (long3)(1, 2, id), 4L));
  SEE4((float4)(id));
  END_SECTION(1);

  int calls = 0;
  SEE3(counted(&calls, id).wwx);
  SEE4((int4)(calls++));
  SEE4((int4)(counted(&calls, id).hi, p));
  SEE2((p + 1).yx);
  SEE((id & 1 ? p : p.yx).y);
  SEE2((calls++, p).xx);
  SEE(calls);
  END_SECTION(2);
}
