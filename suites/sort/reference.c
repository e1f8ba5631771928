// Inputs and expected values for the cases in this folder.
#include "../common/reference.h"

#define DEFINE_ORDER(name, type)                   \
  static int name(const void* a, const void* b) {  \
    type x = *(const type*)a, y = *(const type*)b; \
    return (x > y) - (x < y);                      \
  }
DEFINE_ORDER(int_order, int)
DEFINE_ORDER(uint_order, uint32_t)
DEFINE_ORDER(float_order, float)

void bitonic_global(uint32_t* keys, int n) { qsort(keys, n, sizeof *keys, uint_order); }

void bitonic_local(const float (*in)[256], float (*sorted)[256], uint16_t (*permutation)[256], int blocks) {
  EACH (b, blocks)
    EACH (i, 256) {
      int place = 0;
      EACH (j, 256) place += j < i ? in[b][j] <= in[b][i] : in[b][j] < in[b][i];
      sorted[b][place] = in[b][i];
      permutation[b][place] = i;
    }
}

void rank_sort(const int* in, int* out, int n) {
  memcpy(out, in, sizeof *in * n);
  qsort(out, n, sizeof *out, int_order);
}

void radix_pass(const uint32_t* keys, uint32_t* out, int n, int shift) {
  EACH (digit, 16)
    EACH (i, n)
      if ((int)(keys[i] >> shift & 15) == digit) *out++ = keys[i];
}

// Turns two arrays of random gaps into sorted ones.
void accumulate_both(int* a, int na, int* b, int nb) {
  EACH (i, na - 1) a[i + 1] += a[i];
  EACH (i, nb - 1) b[i + 1] += b[i];
}

void merge_path(const int* a, int na, const int* b, int nb, int* out) {
  memcpy(out, a, sizeof *a * na);
  memcpy(out + na, b, sizeof *b * nb);
  qsort(out, na + nb, sizeof *out, int_order);
}

// Key i is 100 i^2 - 5000, so no search is needed.
void binary_search(int n, const int64_t* queries, uint32_t* positions, int count) {
  EACH (q, count) positions[q] = fmin(n, ceil(sqrt(fmax(0, (queries[q] + 5000) / 100.0))));
}

void top_k(const float* scores, float (*top)[8], int candidates, int queries) {
  float column[candidates];
  EACH (q, queries) {
    EACH (c, candidates) column[c] = scores[c * queries + q];
    qsort(column, candidates, sizeof *column, float_order);
    EACH (i, 8) top[q][i] = column[candidates - 1 - i];
  }
}
