// Where CUDA's arithmetic differs from OpenCL's, its intrinsics, and narrow floats.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <cfloat>
#include <climits>

#include "check.h"

__device__ bool near(double x, double expected) { return fabs(x - expected) <= 2e-6 * fabs(expected); }

__global__ void integers(int one, float huge) {
  const int forty = 40 * one;
  // C++ leaves these undefined, so nvcc must not see what becomes of them.
  volatile unsigned left = 1u << forty, right = ~0u >> forty;
  volatile int with_sign = -8 >> forty;
  CHECK(left == 0 && right == 0 && with_sign == -1 && (1ull << forty) == 0x10000000000);
  CHECK(static_cast<int>(huge) == INT_MAX && static_cast<unsigned>(-huge) == 0 && static_cast<int>(-2.9f * one) == -2);
  CHECK(threadIdx.x - one == UINT_MAX && min(-one, 1u) == 1 && abs(-one) - 2 < 0);
  CHECK(__popc(7 * one) == 3 && __clz(one) == 31 && __clzll(one) == 63 && __ffs(8 * one) == 4 && __ffs(one - 1) == 0);
  CHECK(__brev(6 * one) == 0x60000000 && __brevll(one) == 1ull << 63 && __mul24(0x1FFFFFF * one, 3) == -3);
  CHECK(__umulhi(~0u * one, 4) == 3 && __byte_perm(0x33221100, 0x77665544 * one, 0x7140) == 0x77114400);
  CHECK(__funnelshift_l(0x80000000, one, 1) == 3 && __funnelshift_r(2, one, 33) == 0x80000001 && __sad(one, 5, 2) == 6);
  CHECK(__dp4a(0x01FF0203 * one, 0x02020202, 1) == 11);
  unsigned char byte = 250 * one;
  byte += 10;
  int quotient = -7 * one;
  quotient /= 2.0f;
  CHECK(byte == 4 && quotient == -3);
}

__global__ void reals(float one) {
  const float tiny = FLT_EPSILON / 4;
  CHECK(__fadd_ru(one, tiny) == 1 + FLT_EPSILON && __fadd_rd(one, tiny) == 1 &&
        __fsub_rz(one, tiny) == 1 - FLT_EPSILON / 2);
  CHECK(__fdiv_ru(one, 3) == nextafterf(__fdiv_rd(one, 3), 1) && __fdiv_rd(-one, 3) == -__fdiv_ru(one, 3) &&
        __fdiv_ru(one, 4) == 0.25f);
  CHECK(__dsqrt_ru(2.0 * one) == nextafter(__dsqrt_rd(2.0 * one), 2.0) && __fsqrt_rd(4 * one) == 2);
  CHECK(__fmul_ru(FLT_MIN * one, FLT_MIN) > 0 && __fmul_rd(FLT_MAX * one, 2) == FLT_MAX &&
        __fadd_rz(FLT_MAX * one, FLT_MAX) == FLT_MAX);
  const float above = one + FLT_EPSILON;
  CHECK(__fmul_rn(above, above) - (1 + 2 * FLT_EPSILON) == 0 && __fmaf_rn(above, above, -1 - 2 * FLT_EPSILON) > 0);
  CHECK(__float2int_rn(2.5f * one) == 2 && __float2int_ru(2.1f * one) == 3 && __float2int_rd(-2.1f * one) == -3);
  CHECK(__float_as_int(one) == 0x3F800000 && __hiloint2double(__double2hiint(one), 0) == 1 &&
        __saturatef(3 * one) == 1);
  CHECK(near(rsqrtf(4 * one), 0.5) && near(erfinvf(0.5f * one), 0.4769362762) &&
        near(normcdfinv(1e-10 * one), -6.3613409024));
  CHECK(near(std::pow(2 * one, 0.5f), M_SQRT2) && lroundf(-2.5f * one) == -3 && isnan(sqrtf(-one)) && !std::isinf(one));
  float sine, cosine, whole;
  sincospif(one / 2, &sine, &cosine);
  CHECK(sine == 1 && cosine == 0 && modff(2.5f * one, &whole) == 0.5f && whole == 2);
}

__global__ void narrow(float one, half third, half2* sums) {
  CHECK(__half_as_ushort(third) == 0x3555 && __half_as_ushort(__float2half(one / 3)) == 0x3555);
  CHECK(__half2float(half(2049 * one)) == 2048 && __half2float(__float2half_ru(2049 * one)) == 2050 &&
        __hisinf(half(1e5f * one)));
  half2 pair = __floats2half2_rn(one, 2);
  pair = __hfma2(pair, pair, -pair);
  pair += __half2half2(half(0.5f));
  CHECK(__low2float(pair) == 0.5f && __high2float(pair) == 2.5f && pair.x < pair.y && hsqrt(half(4 * one)) == half(2));
  *sums = pair;
  atomicAdd(&sums->y, pair.x);
  CHECK(__half22float2(*sums).x == 0.5f && __half22float2(*sums).y == 3);
  CHECK(__nv_fp8_e4m3(1e9f * one).__x == 0x7E && __nv_fp8_e4m3(-one / 512).__x == 0x81 &&
        __nv_fp8_e5m2(one).__x == 0x3C);
  CHECK(static_cast<float>(__nv_fp8_e4m3(19 * one)) == 20 &&
        __nv_cvt_float_to_fp8(1e9f * one, __NV_NOSAT, __NV_E5M2) == 0x7C);
  const __nv_bfloat16 rounded = __float2bfloat16(257 * one);
  CHECK(__bfloat162float(rounded) == 256 && __bfloat162float(__hmul(rounded, __float2bfloat16(3))) == 768);
}

int main() {
  half2* sums;
  cudaMalloc(&sums, sizeof(half2));
  integers<<<1, 1>>>(1, 1e20f);
  reals<<<1, 1>>>(1);
  narrow<<<1, 1>>>(1, __float2half(1.0f / 3), sums);
  return verdict();
}
