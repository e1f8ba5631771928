#include "expect.cl"

kernel void k(global int* failed) {
  const int zero = ZERO;
  const char byte = zero;

  EXPECT_ALL(abs((char2)(-128, 5) + byte), (uchar2)(128, 5));
  EXPECT_ALL(add_sat((short2)(32000, -32000), (short2)(zero + 1000, -1000)), (short2)(SHRT_MAX, SHRT_MIN));
  EXPECT_ALL(clamp((int3)(-5, 3, 9) + zero, 0, 4), (int3)(0, 3, 4));
  EXPECT_ALL(upsample((char2)(-1, 1) + byte, (uchar2)(0x80, 2)), (short2)(-128, 258));
  EXPECT(mad24(zero - 3, 4, 1) == -11 && mad_hi(zero + 0x40000000, 16, 1) == 5);
  EXPECT(mul_hi((ulong)zero - 1, 2UL) == 1 && rotate((uchar)(zero + 0x81), (uchar)9) == 3);
  EXPECT(clz((short)zero) == 16 && popcount((char)(zero - 1)) == 8);

  const float4 reals = (float4)(NAN, -0.0f, INFINITY, 1e-40f) * (zero + 1);
  EXPECT(isnan(reals.x) == 1 && isless(reals.y, reals.z) == 1);
  EXPECT_ALL(isnan(reals), (int4)(-1, 0, 0, 0));
  EXPECT_ALL(isnotequal(reals, reals), (int4)(-1, 0, 0, 0));
  EXPECT_ALL(signbit(reals.yz), (int2)(-1, 0));
  EXPECT_ALL(isfinite(convert_double4(reals)), (long4)(0, -1, 0, -1));
  EXPECT_ALL(isnormal((half2)(0x1p-15f, zero + 1)), (short2)(0, -1));
  EXPECT(any((int2)(1, zero - 1)) && !any((int2)(1, zero)) && !all((char3)(-1, -1, zero + 1)));

  // A scalar chooses by any bit, and a vector by the top one.
  EXPECT(select(3, 4, zero + 1) == 4);
  EXPECT_ALL(select((float2)3, (float2)4, (uint2)(1, 0x80000000) + zero), (float2)(3, 4));
  EXPECT(bitselect(2.0f, -1.0f, reals.y) == -2);
  const int4 values = (int4)(10, 11, 12, 13) + zero;
  EXPECT_ALL(shuffle(values, (uint2)(7, 1)), (int2)(13, 11));
  EXPECT_ALL(shuffle2(values, -values, (uint4)(0, 5, 11, 14) + zero), (int4)(10, -11, 13, -12));

  const float4 ties = (float4)(-1.5f, 2.5f, 300.7f, NAN) + zero;
  EXPECT_ALL(convert_int3(ties.xyz), (int3)(-1, 2, 300));
  EXPECT_ALL(convert_char4_sat_rte(ties), (char4)(-2, 2, 127, 0));
  EXPECT_ALL(convert_ushort4_sat_rtp(ties), (ushort4)(0, 3, 301, 0));
  EXPECT_ALL(convert_long2_rtn(ties.xy), (long2)(-2, 2));
  EXPECT_ALL(convert_uchar2_sat((int2)(-1, 256) + zero), (uchar2)(0, 255));
  EXPECT(convert_long_sat((ulong)zero - 1) == LONG_MAX && convert_uint_sat((char)(zero - 1)) == 0);
  EXPECT(convert_float_rtz(zero + INT_MAX) == 0x1.fffffep30f && convert_float_rtp(zero + 0x1000001) == 0x1000002);
  EXPECT(convert_float_rtn(zero + 0.1) < 0.1 && convert_half_rtz(zero + 1e6f) == HALF_MAX);
}
