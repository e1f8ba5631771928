// Names that mean something in C++, or that a translator might use itself, and names that hide others.
#include "check.h"

typedef struct class {
  int public, virtual, operator;
} template;

enum namespace { new = 3, delete };
constant int std[2] = {5, 6};

int throw(template this, int try) { return this.public * try + this.virtual - this.operator; }
int and(int or, int not) { return or & ~not; }
int kernport(int lane) { return lane + 1; }
int memcpy_(int errno) { return errno * 2; }

kernel void cpp_names(global const int* in, global ushort* out, int typename) {
  BEGIN;
  const template friend = {id, new, delete};
  int catch = throw(friend, typename), using = and(r, id), nullptr = std[id & 1], xor = 1, mutable = 2;
  int concept = 3, requires = 4, co_await = 5, char8_t = 6, decltype = id, export = 8, NULL_ = 9, assert = 10;
  SEE4((int4)(catch, using, nullptr, xor + mutable));
  SEE8((int8)(concept, requires, co_await, char8_t, decltype, export, NULL_, assert));
  END_SECTION(0);

  int lane = id % 5, lanes = 2, mask = r & 3, group = 4, launch = 5, gang = 6, active = id & 1, args = 8, item = 9;
  int2 v = (int2)(id, 1);
  int v_x = 11, v_0 = 12, v0 = 13, tmp = 14, lane_1 = 15, int32_t = 16, i32 = 17;
  while (lane-- > active) mask += kernport(lane) + lanes;
  SEE8((int8)(lane, mask, group, launch, gang, args, item, memcpy_(id)));
  SEE8((int8)(v.x + v_x, v_0, v0, tmp, lane_1, int32_t, i32, v.y));
  END_SECTION(1);

  int x = id;
  {
    const int outer = x;
    int x = outer + 1, template = 2, std = 3;
    for (int x = 0; x < 2; x++) {
      SEE(x);
      int x = 7;
      SEE(x);
    }
    SEE(x * template + std);
  }
  if (r & 1) goto explicit;
  SEE(x);
explicit:
  END_SECTION(2);
}
