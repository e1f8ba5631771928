// break, continue and return in nested divergent loops, in the kernel and in the functions that it calls.
#include "check.h"

int search(int key, int* visited) {
  for (int i = 0; i < 4; i++) {
    for (int j = 0;; j++) {
      ++*visited;
      if (j > i) break;
      if ((key >> j & 3) == 0) continue;
      if ((key + i * j) % 5 == 0) return i * 10 + j;
    }
    if (key % 7 == i) break;
  }
  return -1;
}

void bump_unless(int* x, bool skip) {
  if (skip) return;
  while (true) {
    if (++*x % 4 == 0) return;
  }
}

int twice(int key, int* visited) {
  if (search(key, visited) > 20) return 1;
  bump_unless(visited, key & 8);
  return search(key / 3, visited);
}

kernel void nested_exits(global const int* in, global ushort* out) {
  BEGIN;
  int visited = 0;
  for (int i = 0; i < 3; i++) {
    if (twice((r >> i & 1023) + i, &visited) == 1) continue;
    SEE(visited);
  }
  END_SECTION(0);

  // Those who return leave the later sections as they were.
  for (int i = 0; i < 4; i++) {
    int j = id % 5;
    while (j--) {
      if ((r >> (4 * i + j) & 7) == 0) {
        END_SECTION(1);
        return;
      }
      if (j == i) break;
      SEE(j);
    }
    if (j < 0) continue;
    SEE(i);
  }
  END_SECTION(2);
}
