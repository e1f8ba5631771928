// Integer intrinsics, and conversions that saturate and round.
#include "check.h"

__global__ void evaluate(unsigned bits, float large, long long* out) {
  *out++ = __popc(bits);
  *out++ = __clz(bits);
  *out++ = __ffs(bits);
  *out++ = __brev(bits);
  *out++ = __umulhi(bits, 0x10000);
  *out++ = __byte_perm(bits, 0xaabbccdd, 0x7410);
  *out++ = __funnelshift_l(0x80000000, bits, 1);
  *out++ = __mul24(-3, 1000);
  *out++ = int(large);
  *out++ = unsigned(-large);
  *out++ = __float2int_rn(large / 4e9f);
  *out++ = __float2int_rd(-large / 4e9f);
}

int main() {
  const long long expected[] = {8, 8, 5, 0x0f000f00, 0xf0, 0xaadd00f0, 0x01e001e1, -3000, 2147483647, 0, 2, -3};
  long long found[12], *out = zeros<long long>(12);
  evaluate<<<1, 1>>>(0x00f000f0, 1e10f, out);
  download(found, out, 12);
  for (int i = 0; i < 12; ++i) CHECK(found[i] == expected[i]);
  return passed();
}
