// Classes: layout, inheritance, and when constructors and destructors run.
#include <new>

#include "check.h"

// Appends a digit to the trace when it is made, and that digit plus 5 when it is destroyed.
struct Traced {
  __device__ Traced(long& trace, int digit) : trace(trace), digit(digit) { trace = trace * 10 + digit; }
  __device__ Traced(const Traced& other) : Traced(other.trace, other.digit + 1) {}
  __device__ ~Traced() { trace = trace * 10 + digit + 5; }
  long& trace;
  int digit;
};

struct Pair : Traced {
  __device__ explicit Pair(long& trace) : Traced(trace, 1), second(trace, 2) {}
  Traced second;
};

__device__ int leave_early(long& trace, int n) {
  Traced outer(trace, 1);
  for (int i = 0; i < 3; ++i) {
    Traced inner(trace, 2);
    if (i == 0) continue;
    if (n == 0) break;
    return static_cast<int>(trace % 10);
  }
  return -1;
}

__device__ int by_value(Traced copy) { return copy.digit; }
__device__ Traced make(long& trace) { return Traced(trace, 3); }

struct SelfPointing {
  __device__ SelfPointing() : at(items) {}
  __device__ SelfPointing(const SelfPointing& other) : at(items + (other.at - other.items)) {}
  int items[2] = {4, 5};
  int* at;
};

struct Padded {
  __host__ __device__ Padded() {}
  double real = 1;
  int whole = 2;
};
struct InPadding : Padded {
  int extra = 3;
};

struct Tag {
  __device__ int seven() const { return 7; }
};
struct Left {
  int left;
};
struct Right {
  int right;
};
struct Both : Tag, Left, Right {};

template <class Derived>
struct Doubler {
  __device__ int twice() { return 2 * static_cast<Derived*>(this)->value; }
  int unused;
};
struct Number : Left, Doubler<Number> {
  int value;
};

struct Defaults {
  int first = 1;
  int second = first + 1;
  mutable int reads = 0;
};

struct __attribute__((packed)) Tight {
  char tag;
  int value;
};

struct Flags {
  unsigned low : 3;
  int middle : 7;
  bool on : 1;
  unsigned long long wide : 40;
  char after;
};

union Word {
  float real;
  unsigned bits;
  struct {
    unsigned short low, high;
  };
};

__global__ void lifetimes(int one) {
  long trace = 0;
  CHECK(leave_early(trace, one) == 2 && trace == 127276);
  trace = 0;
  CHECK(leave_early(trace, one - 1) == -1 && trace == 127276);
  trace = 0;
  {
    Pair pair(trace);
  }
  CHECK(trace == 1276);
  trace = 0;
  const int digit = Traced(trace, 1).digit;
  CHECK(digit == 1 && trace == 16);
  trace = 0;
  {
    const Traced& kept = make(trace);
    const int copied = by_value(kept);
    CHECK(copied == 4 && trace == 349);
  }
  CHECK(trace == 3498);
  trace = 0;
  {
    Traced two[] = {{trace, 1}, {trace, 2}};
  }
  CHECK(trace == 1276);

  SelfPointing original;
  ++original.at;
  const SelfPointing copy = original;
  original.items[1] = 0;
  CHECK(*copy.at == 5);

  __shared__ __align__(8) char storage[sizeof(InPadding)];
  CHECK((new (storage) InPadding)->extra == 3);
}

__global__ void layouts(InPadding padded, Tight tight, bool yes, Flags flags) {
  CHECK(sizeof padded == 16 && padded.whole == 20 && padded.extra == 30 && yes);
  static_cast<Padded&>(padded) = Padded();
  CHECK(padded.whole == 2 && padded.extra == 30);
  CHECK(tight.tag == 'a' && tight.value == 123456);

  Both both{{}, {1}, {2}};
  Right* right = &both;
  CHECK(both.seven() == 7 && right->right == 2 && static_cast<Both*>(right)->left == 1);
  Both* none = yes ? nullptr : &both;
  CHECK(static_cast<Right*>(none) == nullptr);
  Number number;
  number.value = 21;
  CHECK(number.twice() == 42);

  const Defaults defaults[3] = {{5}};
  ++defaults[0].reads;
  CHECK(defaults[0].second == 6 && defaults[2].second == 2 && defaults[0].reads == 1);
  Word word{1.0f};
  CHECK(word.bits == 0x3F800000 && word.high == 0x3F80);

  CHECK(flags.low == 5 && flags.middle == -3 && flags.on && flags.wide == 0x123456789A && flags.after == 'z');
  flags.low += 4;
  CHECK(flags.middle-- == -3 && (flags.wide = ~0ull) == 0xFFFFFFFFFF);
  CHECK(flags.low == 1 && flags.middle == -4 && flags.on && flags.after == 'z');
  const Flags made{2, -1, yes, 7, 'y'};
  CHECK(made.low == 2 && made.middle == -1 && made.on && made.wide == 7 && made.after == 'y');
}

int main() {
  InPadding padded;
  padded.whole = 20;
  padded.extra = 30;
  lifetimes<<<1, 1>>>(1);
  layouts<<<1, 1>>>(padded, {'a', 123456}, true, {5, -3, true, 0x123456789A, 'z'});
  return verdict();
}
