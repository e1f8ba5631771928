// Expected values for the cases in this folder that have no formula.
#include <string.h>

void barrier_under_argument(int* v, int n) {
  for (int group = 0; group < 4; group++, v += 32)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) {
        for (int id = 0; id < 32; id++) v[id]++;
        if (i + group <= j) continue;
        int before[32];
        memcpy(before, v, sizeof before);
        for (int id = 0; id < 32; id++) v[id] += before[31 - id] & 7;
      }
}

void private_array_across_barrier(int* v) {
  for (int id = 0; id < 512; id++) v[id] = v[1023 - id] = v[id] ^ v[1023 - id];
}
