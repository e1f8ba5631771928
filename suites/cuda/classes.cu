// Operators, references, inheritance, and the order of constructors and destructors.
#include "check.h"

namespace algebra {
struct Complex {
  float re, im;
  __host__ __device__ Complex(float re = 0, float im = 0) : re(re), im(im) {}
  __device__ Complex& operator+=(const Complex& other) { return re += other.re, im += other.im, *this; }
};
__device__ Complex operator*(Complex a, Complex b) { return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }
}  // namespace algebra

struct Log {
  int& digits;
  __device__ void add(int digit) { digits = digits * 10 + digit; }
};

struct Scope : Log {
  int id;
  __device__ Scope(int& digits, int id) : Log{digits}, id(id) { add(id); }
  __device__ ~Scope() { add(id + 4); }
};

__global__ void run(algebra::Complex z, algebra::Complex* result, int* order) {
  Scope outer(*order, 1);
  for (int i = 2; i < 4; ++i) {
    Scope inner(*order, i);
    if (i == 3) return;
    *result += z * z;
  }
}

int main() {
  auto* result = zeros<algebra::Complex>(1);
  int* order = zeros<int>(1);
  run<<<1, 1>>>({2, 3}, result, order);
  CHECK(fetch(result).re == -5 && fetch(result).im == 12);
  CHECK(fetch(order) == 126375);
  return passed();
}
