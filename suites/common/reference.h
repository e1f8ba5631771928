// What the C references of several folders share.
#pragma once

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define PI 3.14159265358979323846

// Runs the next statement for i = 0 .. n - 1.
#define EACH(i, n) for (int i = 0; i < (n); i++)

static inline int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }

static inline int smaller(int a, int b) { return a < b ? a : b; }

static inline double square(double x) { return x * x; }

// The dot product of n floats at the given strides, summed in double precision.
static inline double dot(const float* a, int a_stride, const float* b, int b_stride, int n) {
  double sum = 0;
  EACH (i, n) sum += (double)a[i * a_stride] * b[i * b_stride];
  return sum;
}
