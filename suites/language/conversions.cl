// Implicit conversions, casts, and convert_ with saturation and rounding.
#include "check.h"

kernel void conversions(global const int* in, global ushort* out) {
  BEGIN;
  SEE((char)r);
  SEE((uchar)r);
  SEE((uint)(short)r);
  SEE((ulong)r);
  SEE((long)(uint)r);
  SEE(r < 1u);
  SEE(r < 1L);
  SEE((uint)r > -1L);
  SEE(id & 1 ? r : 1u);
  SEE(-(uint)id + 0L);
  SEE(0xffffffff + id);
  SEE(4294967295 + id);
  SEE('\377' + id);
  END_SECTION(0);

  bool flag = r & 256;
  SEE(flag);
  flag = 0.25f * (id & 1);
  SEE(flag + flag);
  flag = (long)(id & 2) << 40;
  flag += id & 4;
  SEE(flag);
  uchar narrow = r;
  narrow += 300;
  narrow /= -3;
  SEE(narrow);
  int whole = id - 50;
  whole *= 0.75f;
  whole += 0.5f;
  SEE(whole);
  short half_word = r;
  half_word >>= 3;
  half_word /= 2u;
  SEE(half_word);
  END_SECTION(1);

  const float f = (id - 40) * 0.25f;
  SEE((int)f);
  SEE(convert_int_rte(f));
  SEE(floor(f));
  SEE(ceil(f));
  SEE(convert_uchar_sat(f * 40));
  SEE(convert_int_sat(f * 1e9f));
  SEE(convert_short_sat(r >> 14));
  SEE(convert_uint_sat(r));
  SEE(convert_int_sat((uint)r));
  SEE((uint)(3e9f + id * 4096.0f));
  SEE(as_int((float)r));
  SEE(as_int((float)(uint)r));
  SEE(as_int((float)((ulong)r * 0x100000001UL)));
  END_SECTION(2);
}
