// Nested private arrays, with varying indices, partial initialisers, and pointers to their rows.
#include "../language/check.h"

int sum_row(const int row[4]) { return row[0] + 2 * row[1] + 3 * row[2] + 4 * row[3]; }

void rotate_rows(int (*m)[4], int rows) {
  for (int i = 0; i + 1 < rows; i++)
    for (int j = 0; j < 4; j++) {
      const int t = m[i][j];
      m[i][j] = m[i + 1][j];
      m[i + 1][j] = t;
    }
}

kernel void private_arrays(global const int* in, global ushort* out) {
  BEGIN;
  int m[3][4] = {{id, 1}, {r >> 20}, {[2] = 7, 8}};
  m[id % 3][r & 3] += 100;
  rotate_rows(m, 1 + id % 3);
  for (int i = 0; i < 3; i++) SEE(sum_row(m[i]));
  int (*row)[4] = m + 2;
  row -= r & 1;
  SEE((*row)[id & 3]);
  SEE(row[-1][1]);
  SEE(2 [m[id % 3]]);
  END_SECTION(0);

  uchar cube[2][3][5];
  for (int i = 0; i < sizeof cube; i++) ((uchar*)cube)[i] = i * id;
  SEE(cube[r & 1][id % 3][cube[1][1][1] % 5]);
  float2 pairs[3] = {(float2)(1, 2), (float2)(id)};
  pairs[id % 3].y += 4;
  SEE2(pairs[0] + 2 * pairs[1] + 4 * pairs[2]);
  END_SECTION(1);

  // An initialiser runs again each time round.
  for (int round = 0; round < 1 + (id & 3); round++) {
    int fresh[5] = {round};
    fresh[(id + round) % 5] += 9;
    for (int i = 0; i < 5; i++) SEE(fresh[i]);
  }
  const char text[] = "kernel";
  SEE(text[id % sizeof text]);
  SEE(((int[]){3, id, r})[id % 3]);
  END_SECTION(2);
}
