#include "expect.cl"

typedef struct {
  int before;
  int values[2];
} Pair;

global Pair in_global[96];

int space_of(int* pointer) {
  return (to_global(pointer) ? 1 : 0) + (to_local(pointer) ? 2 : 0) + (to_private(pointer) ? 4 : 0);
}

kernel void k(global int* failed) {
  const int id = get_local_id(0);
  local Pair in_local[48];
  Pair in_private;
  Pair* const choices[] = {&in_global[get_global_id(0)], &in_local[id], &in_private};
  Pair* pair = choices[id % 3];

  vstore2((int2)(id, 7), 0, pair->values);
  atomic_fetch_add((atomic_int*)&pair->values[1], 1);
  EXPECT(space_of(pair->values + 1) == 1 << id % 3 && space_of(0) == 0);
  EXPECT(pair->values[0] == id && pair->values[1] == 8);
  EXPECT(id % 3 != 1 || (to_local(pair) == &in_local[id] && (local Pair*)pair == &in_local[id]));
  EXPECT(id % 3 != 2 || in_private.values[0] == id);
}
