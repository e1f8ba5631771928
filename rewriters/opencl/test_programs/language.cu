// Templates, lambdas, references, constants and the standard library.
#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <tuple>

#include "check.h"

namespace geometry {
template <class T, int N>
struct Vector {
  T items[N];
  static constexpr int kSize = N;
  __device__ T& operator[](int i) { return items[i]; }
  __device__ Vector& operator+=(const Vector& other) {
    for (int i = 0; i < N; ++i) items[i] += other.items[i];
    return *this;
  }
  __device__ friend Vector operator+(Vector a, const Vector& b) { return a += b; }
  __device__ explicit operator bool() const { return items[0] != 0; }
};
}  // namespace geometry

enum class Colour : char { Red = 1, Green };
__host__ __device__ constexpr int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr float kScale = 2.5f;
__device__ const int kPrimes[] = {2, 3, 5, 7};
__device__ const short kSquares[] = {0, 1, 4, 9};
__device__ float3 origin = {1, 2, 3};
__constant__ double weights[3] = {0.5, 0.25};

template <class... Values>
__device__ int sum(Values... values) {
  return (values + ... + static_cast<int>(sizeof...(values)));
}
template <class T>
__device__ int kind(T) {
  if constexpr (sizeof(T) == 8)
    return 8;
  else
    return 4;
}
__device__ int negate(int x) { return -x; }
template <int (*Function)(int)>
__device__ int apply(int x = 3) {
  return Function(x);
}
__device__ int& larger(int& a, int& b) { return a < b ? b : a; }
__device__ int next_ticket() {
  static int tickets = 10;
  return tickets++;
}
__device__ int last(const short* items, int count) { return items[count - 1]; }

struct Counter {
  int count = 0;
  __device__ void add(int n) {
    [this, n] { count += n; }();
  }
};

__device__ float by_case(int which, float x, const float* table) {
  switch (which) {
    case 0: x = fabsf(x); [[fallthrough]];
    case 1: return sqrtf(x) + (x > 1 ? table[min(which, 1)] : table[2]);
    default: goto done;
  }
  x = 0;
done:
  return x;
}

struct Shape {
  __device__ explicit Shape(int sides = 3) : sides(sides) {}
  __device__ virtual int corners() const { return sides; }
  int sides;
};
struct Square final : Shape {
  using Shape::Shape;
  __device__ int corners() const override { return Shape::corners() + 1; }
};

template <class Function>
__global__ void features(int one, Function from_host) {
  geometry::Vector<int, 2> a{{one, 2}}, b = a + a;
  b[1] *= 5;
  CHECK(b[0] == 2 && b[1] == 20 && b && a.kSize == 2);
  CHECK(sum(one, 2, 3) == 9 && kind(1.0) == 8 && kind(one) == 4 && apply<negate>() == -3);
  constexpr int kLength = factorial(3);
  CHECK(kLength == 6 && kScale * one == 2.5f && kPrimes[one + 1] == 5 && last(kSquares, one + 3) == 9);
  CHECK(origin.z == 3 && weights[one] == 0.25 && weights[2] == 0 && static_cast<int>(Colour::Green) == 2);
  const int ticket = next_ticket();
  CHECK(ticket == 10 && next_ticket() == 11);

  int x = one, y = 2, items[3] = {1, 2, 3};
  larger(x, y) = 7;
  (one ? x : y) += 2;
  ++ ++items[one];
  CHECK(x == 3 && y == 7 && items[1] == 4);
  auto add = [&x, y, items](auto n) mutable { return x += ++y + items[1] + n + kLength; };
  items[1] = 0;
  CHECK(add(1) == 22 && add(1.0) == 42 && y == 7 && from_host(one) == 43);
  Counter counter;
  counter.add(4);
  for (int& item : items) item += counter.count;
  if (const int first = items[0]; first > 0) CHECK(first == 5 && items[2] == 7);

  const auto [whole, real] = std::make_tuple(one, 2.0f);
  std::array<int, 3> array{3, one, 2};
  CHECK(whole == 1 && real == 2 && array[1] + array.size() == 4 && std::max({x, y, one}) == 42);
  CHECK(std::min(kPrimes[one], y) == 3 && std::numeric_limits<short>::max() == 32767);
  unsigned bits;
  memcpy(&bits, &real, sizeof bits);
  memset(items, one, sizeof items);
  CHECK(bits == 0x40000000 && items[2] == 0x01010101 && *reinterpret_cast<float*>(&bits) == 2);

  const char letters[] = "xy";
  CHECK((one ? "ab" : "cd")[one] == 'b' && letters[one] == 'y');

  const float table[] = {10, 20, 30};
  const float& entry = one ? table[max(one, 0)] : table[0];
  CHECK(by_case(one - 1, -4, table) == 12 && by_case(one, 1, table) == 31 && by_case(2 * one, 5, table) == 5 &&
        entry == 20);
  CHECK(Square(2 * one).corners() == 3);

  // OpenCL's keywords and functions are ordinary names.
  const int local = one, global = 2, kernel = 3, half = 4, step = 5, constant = 6;
  CHECK(local + global + kernel + half + step + constant == 21);
}

int main() {
  const int offset = 42;
  int scale = 1;
  features<<<1, 1>>>(1, [=] __device__(int n) { return offset + n * scale; });
  return verdict();
}
