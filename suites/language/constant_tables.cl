// Constant data with nested, partial and designated initialisers, strings, and enumerators.
#include "check.h"

enum { FIRST = -2, SECOND, FAR = 1 << 20, AFTER };

typedef struct {
  char name[5];
  short2 range;
  struct {
    uchar bits[2];
    long weight;
  } parts[2];
} Rule;

constant Rule RULES[] = {
    {"one", (short2)(-1, 1), {{{1, 2}, -5000000000L}, {{3}, AFTER}}},
    {"three", (short2)(7)},
    [3] = {.parts[1].weight = SECOND, .name = {'x', 'y'}},
};
constant int GRID[3][2][3] = {{{1, 2, 3}, {4}}, {{5, 6}, {7, 8, 9}}};
constant float4 CORNERS[2] = {(float4)(0.5f, -1.5f, 1e3f, 3 / 2), (float4)(2.0f)};
constant char GREETING[] = "a\tb\"\\\0\x7f?" "?/";
constant ulong BIG = 0xfedcba9876543210UL;

long weigh(constant Rule* rule, int part) { return rule->parts[part].weight + rule->parts[part].bits[1]; }

kernel void constant_tables(global const int* in, global ushort* out, constant int* argument) {
  BEGIN;
  SEE(sizeof RULES / sizeof *RULES);
  SEE(RULES[id & 3].name[id % 5]);
  SEE2(RULES[r & 3].range);
  SEE(weigh(RULES + (id & 3), id >> 2 & 1));
  const Rule copy = RULES[id % 4];
  SEE(copy.parts[1].bits[0] + copy.name[1]);
  END_SECTION(0);

  SEE(GRID[id % 3][r & 1][id / 3 % 3]);
  SEE4(CORNERS[id & 1] * 2);
  SEE(GREETING[id % sizeof GREETING]);
  SEE(BIG >> id);
  SEE("0123456789abcdef"[r & 15]);
  END_SECTION(1);

  constant short inside[4] = {FIRST, SECOND, 30, 40};
  SEE(inside[r & 3]);
  constant int* either = id & 1 ? GRID[1][1] : argument + id;
  SEE(either[id % 3]);
  END_SECTION(2);
}
