#include "expect.cl"

kernel void k(global int* failed) {
  const int zero = ZERO;
  const float one = zero + 1;

  EXPECT_NEAR(exp(one), M_E_F);
  EXPECT_NEAR(native_sin(one), 0.84147098f);
  EXPECT_NEAR(native_powr(2 * one, 3.5f), 11.3137085f);
  EXPECT_NEAR(half_recip(4 * one), 0.25f);
  EXPECT_NEAR(rsqrt((float3)(1, 4, 16) * one).z, 0.25f);
  EXPECT_NEAR(log((double)(2 * one)), M_LN2);
  EXPECT_ALL(pow((float2)(-3, 2) * one, 3), (float2)(-27, 8));
  EXPECT_ALL(pown((float2)(-2, 2) * one, (int2)(-1, 5)), (float2)(-0.5f, 32));
  EXPECT(isnan(powr(-one, 2)) && isnan(nan((uint)zero)) && isnan(nan((ulong)zero)));
  EXPECT_ALL(ldexp((float2)(1, 3) * one, 4), (float2)(16, 48));
  EXPECT_ALL(clamp((float4)(-1, 0.5f, 2, 1) * one, 0.0f, 1.0f), (float4)(0, 0.5f, 1, 1));
  EXPECT_ALL(mix((float2)(0, 4), (float2)(8, 0), 0.25f * one), (float2)(2, 3));
  EXPECT(fmod(7.5f * one, -2) == 1.5f);

  // The second result may overwrite the argument.
  float angle = one;
  const float sine = sincos(angle, &angle);
  EXPECT_NEAR(sine, 0.84147098f);
  EXPECT_NEAR(angle, 0.54030231f);
  float2 whole;
  int2 second;
  EXPECT_ALL(fract((float2)(-1.25f, -1e-30f) * one, &whole), (float2)(0.75f, 0x1.fffffep-1f));
  EXPECT_ALL(whole, (float2)(-2, -1));
  EXPECT_ALL(modf((float2)(-1.25f, 2) * one, &whole), (float2)(-0.25f, 0));
  EXPECT_ALL(whole, (float2)(-1, 2));
  EXPECT_ALL(frexp((float2)(12, 0) * one, &second), (float2)(0.75f, 0));
  EXPECT_ALL(second, (int2)(4, 0));
  EXPECT_ALL(remquo((float2)(100, -7) * one, (float2)(1, 2), &second), (float2)(0, 1));
  EXPECT_ALL(second, (int2)(100, -4));

  const half h = one;
  half floor_of_h;
  EXPECT_ALL(sqrt((half2)(4, 9) * h), (half2)(2, 3));
  EXPECT(fma(h, (half)3, (half)2) == 5 && nextafter(h, (half)0) == (half)0x1.ffcp-1f);
  EXPECT(fract((half)-0x1p-14f * h, &floor_of_h) == (half)0x1.ffcp-1f);

  const float4 v = (float4)(1, 2, 2, 4) * one;
  EXPECT(dot(v, v) == 25 && dot(v.xy, v.zw) == 10 && dot(v.y, v.w) == 8);
  EXPECT_ALL(cross(v, v.wzyx), (float4)(0, 6, -6, 0));
  EXPECT_NEAR(length(v * 1e30f), 5e30f);
  EXPECT_NEAR(distance(v.xyz * 1e-30f, (float3)0), 3e-30f);
  EXPECT_NEAR(normalize(v * 1e30f).w, 0.8f);
  EXPECT(normalize((float2)(0x1p60f, 0x1p-80f) * one).y == 0x1p-140f);
  EXPECT_ALL(normalize(v * 0), (float4)0);
  EXPECT_ALL(normalize((float2)(-INFINITY, one)), (float2)(-1, 0));
}
