// What the programs here check themselves with. Each prints "passed", or what went wrong.
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == cudaSuccess)

inline void check(bool condition, const char* text, int line) {
  if (condition) return;
  printf("line %d: %s is false (%s)\n", line, text, cudaGetErrorName(cudaPeekAtLastError()));
  exit(1);
}

inline bool near(double value, double expected, double tolerance = 1e-5) {
  return fabs(value - expected) <= tolerance * (1 + fabs(expected));
}

/// The same irregular numbers on every machine.
inline unsigned noise(unsigned i) { return (i + 1) * 2654435761u >> 12; }

template <class T>
T* upload(const T* values, size_t count) {
  T* copy = nullptr;
  OK(cudaMalloc(&copy, count * sizeof(T)));
  OK(cudaMemcpy(copy, values, count * sizeof(T), cudaMemcpyHostToDevice));
  return copy;
}

template <class T>
T* zeros(size_t count) {
  T* memory = nullptr;
  OK(cudaMalloc(&memory, count * sizeof(T)));
  OK(cudaMemset(memory, 0, count * sizeof(T)));
  return memory;
}

template <class T>
void download(T* values, const T* from, size_t count) {
  OK(cudaGetLastError());
  OK(cudaMemcpy(values, from, count * sizeof(T), cudaMemcpyDeviceToHost));
}

template <class T>
T fetch(const T* from) {
  T value;
  download(&value, from, 1);
  return value;
}

inline int passed() {
  OK(cudaGetLastError());
  OK(cudaDeviceSynchronize());
  printf("passed\n");
  return 0;
}
