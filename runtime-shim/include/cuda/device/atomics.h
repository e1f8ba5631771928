// The atomic functions.
#pragma once

#include "opencl.h"

#define __KERNPORT_ATOMIC(name, T, function) \
  __device__ inline T name(T* address, T value) { return __opencl_call<T>(function, address, value); }
#define __KERNPORT_INTEGER(T, prefix)                                    \
  __KERNPORT_ATOMIC(atomicAdd, T, prefix "add")                          \
  __KERNPORT_ATOMIC(atomicSub, T, prefix "sub")                          \
  __KERNPORT_ATOMIC(atomicExch, T, prefix "xchg")                        \
  __KERNPORT_ATOMIC(atomicMin, T, prefix "min")                          \
  __KERNPORT_ATOMIC(atomicMax, T, prefix "max")                          \
  __KERNPORT_ATOMIC(atomicAnd, T, prefix "and")                          \
  __KERNPORT_ATOMIC(atomicOr, T, prefix "or")                            \
  __KERNPORT_ATOMIC(atomicXor, T, prefix "xor")                          \
  __device__ inline T atomicCAS(T* address, T expected, T value) {       \
    return __opencl_call<T>(prefix "cmpxchg", address, expected, value); \
  }
__KERNPORT_INTEGER(int, "atomic_")
__KERNPORT_INTEGER(unsigned, "atomic_")
__KERNPORT_INTEGER(unsigned long long, "atom_")
__KERNPORT_ATOMIC(atomicMin, long long, "atom_min")
__KERNPORT_ATOMIC(atomicMax, long long, "atom_max")
__KERNPORT_ATOMIC(atomicExch, float, "atomic_xchg")
__KERNPORT_ATOMIC(atomicAdd, float, "cuda_atomic_add")
__KERNPORT_ATOMIC(atomicAdd, double, "cuda_atomic_add")
#undef __KERNPORT_ATOMIC
#undef __KERNPORT_INTEGER

#define __KERNPORT_UPDATE(name, next)                                  \
  __device__ inline unsigned name(unsigned* address, unsigned limit) { \
    unsigned old, seen = *address;                                     \
    do {                                                               \
      old = seen;                                                      \
      seen = atomicCAS(address, old, next);                            \
    } while (seen != old);                                             \
    return old;                                                        \
  }
__KERNPORT_UPDATE(atomicInc, old >= limit ? 0 : old + 1)
__KERNPORT_UPDATE(atomicDec, old == 0 || old > limit ? limit : old - 1)
#undef __KERNPORT_UPDATE

/// OpenCL has no atomics on 16 bits, so this exchanges the word that holds them.
__device__ inline unsigned short atomicCAS(unsigned short* address, unsigned short expected, unsigned short value) {
  const unsigned half = reinterpret_cast<__SIZE_TYPE__>(address) >> 1 & 1;
  unsigned* word = reinterpret_cast<unsigned*>(address - half);
  const unsigned shift = half * 16;
  unsigned others = *word & ~(0xFFFFu << (shift & 31));
  for (;;) {
    const unsigned seen =
        atomicCAS(word, others | unsigned{expected} << (shift & 31), others | unsigned{value} << (shift & 31));
    const unsigned seen_others = seen & ~(0xFFFFu << (shift & 31));
    const unsigned short old = seen >> (shift & 31);
    if (old != expected || seen_others == others) return old;
    others = seen_others;
  }
}

// Every atomic function has the scope of the device.
#define __KERNPORT_SCOPED(name, scope)                            \
  template <class T, class... Values>                             \
  __device__ inline T name##scope(T* address, Values... values) { \
    return name(address, static_cast<T>(values)...);              \
  }
#define __KERNPORT_SCOPES(name) __KERNPORT_SCOPED(name, _block) __KERNPORT_SCOPED(name, _system)
// clang-format off
__KERNPORT_SCOPES(atomicAdd) __KERNPORT_SCOPES(atomicSub) __KERNPORT_SCOPES(atomicExch) __KERNPORT_SCOPES(atomicMin)
__KERNPORT_SCOPES(atomicMax) __KERNPORT_SCOPES(atomicAnd) __KERNPORT_SCOPES(atomicOr) __KERNPORT_SCOPES(atomicXor)
__KERNPORT_SCOPES(atomicInc) __KERNPORT_SCOPES(atomicDec) __KERNPORT_SCOPES(atomicCAS)
// clang-format on
#undef __KERNPORT_SCOPED
#undef __KERNPORT_SCOPES
