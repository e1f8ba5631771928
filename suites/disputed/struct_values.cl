// Structs as arguments and results: each is a copy, even when it is assigned back to its own source.
#include "../language/check.h"

typedef struct {
  int x, y;
} Point;

typedef struct {
  char tag;
  Point corners[2];
  short4 v;
} Box;

Point flipped(Point p) { return (Point){p.y, p.x}; }

Box grown(Box b, int by) {
  if (by == 0) return b;
  b.corners[by & 1].x += by;
  b.v = b.v.yzwx;
  return b;
}

int changes_original(Box copy, Box* original) {
  original->corners[0].y++;
  return copy.corners[0].y;
}

kernel void struct_values(global const int* in, global ushort* out, Box argument, global Box* memory) {
  BEGIN;
  Point p = {id, r >> 16}, q = {.y = 5};
  p = flipped(p);
  SEE2((int2)(p.x, p.y));
  p = (Point){p.y + 1, p.x};
  q = r & 1 ? flipped(q) : p;
  SEE4((int4)(p.x, p.y, q.x, q.y));
  SEE(flipped(flipped(q)).y);
  SEE((q = p).x);
  END_SECTION(0);

  // Each work-item has its own copy of a kernel's argument.
  argument.corners[id & 1].y += id;
  argument.tag++;
  Box b = grown(argument, id % 3);
  SEE(changes_original(b, &b));
  for (int i = 0; i < (r & 3); i++) b = grown(b, i);
  SEE4((int4)(b.corners[0].x, b.corners[0].y, b.corners[1].x, b.corners[1].y));
  SEE4(b.v);
  SEE(argument.tag);
  SEE(argument.corners[r & 1].y);
  END_SECTION(1);

  memory[id] = b;
  memory[id].corners[0] = flipped(memory[id].corners[0]);
  memory[id] = grown(memory[id], 2);
  SEE(memory[id].corners[0].x);
  SEE(memory[id].corners[0].y);
  SEE(memory[id].v.z);
  END_SECTION(2);
}
