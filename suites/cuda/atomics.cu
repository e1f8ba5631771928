// Each atomic function, and a maximum of floats made from atomicCAS.
#include "check.h"

struct Counters {
  int difference, least, most, exchanged;
  unsigned up, down, all, any, parity;
  float single, largest;
  double twice;
};

__device__ void atomicLargest(float* target, float value) {
  int seen = __float_as_int(-1.0f);
  while (__int_as_float(seen) < value) {
    const int before = atomicCAS((int*)target, seen, __float_as_int(value));
    if (before == seen) break;
    seen = before;
  }
}

__global__ void update(Counters* c) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicSub(&c->difference, i);
  atomicMin(&c->least, 5 - i);
  atomicMax(&c->most, i % 77);
  atomicExch(&c->exchanged, 9);
  atomicInc(&c->up, 16);
  atomicDec(&c->down, 16);
  atomicAnd(&c->all, ~(1u << i % 8));
  atomicOr(&c->any, 1u << i % 12);
  atomicXor(&c->parity, i < 3 ? 1u << i : 0);
  atomicAdd(&c->single, 0.5f);
  atomicAdd(&c->twice, 0.25);
  atomicLargest(&c->largest, i % 50);
}

int main() {
  Counters c = {};
  c.all = 0xfff;
  c.largest = -1;
  Counters* counters = upload(&c, 1);
  update<<<4, 50>>>(counters);
  c = fetch(counters);
  CHECK(c.difference == -19900 && c.least == -194 && c.most == 76 && c.exchanged == 9);
  CHECK(c.up == 200 % 17 && c.down == 17 - 200 % 17);
  CHECK(c.all == 0xf00 && c.any == 0xfff && c.parity == 7);
  CHECK(c.single == 100 && c.twice == 50 && c.largest == 49);
  return passed();
}
