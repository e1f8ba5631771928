// Kernels that are overloaded, specialised, variadic, and have default arguments.
#include "check.h"

namespace {
__global__ void put(int* out, int put = 4) { out[0] += put; }
__global__ void put(int* out, bool, double value) { out[0] += int(value * 10); }
}  // namespace

template <class T, class = void>
__global__ void size(int* out) {
  out[1] += sizeof(T);
}
template <>
__global__ void size<char>(int* out) {
  out[1] += 100;
}

template <class... Values>
static __global__ void total(int* out, Values... values) {
  out[2] = (values + ...);
}

int main() {
  int found[3], *out = zeros<int>(3);
  put<<<1, 1>>>(out);
  put<<<1, 1>>>(out, true, 2.5);
  size<double><<<1, 1>>>(out);
  size<char><<<1, 1>>>(out);
  total<<<1, 1>>>(out, 'a', short(2), 300LL);
  download(found, out, 3);
  CHECK(found[0] == 29 && found[1] == 108 && found[2] == 399);
  return passed();
}
