// Atomic operations and fences. Each read-modify-write returns the old value. All but stores are sequentially
// consistent, whatever the kernel asked for: on x86 that costs nothing more.
#pragma once

#include "kernport/builtins/operations.h"

namespace kernport {

KERNPORT_INLINE void mem_fence(i32 order) { __atomic_thread_fence(order); }

namespace detail {

template <class T>
KERNPORT_INLINE volatile Unsigned<T>* bits_at(const volatile T* address) {
  return reinterpret_cast<volatile Unsigned<T>*>(const_cast<volatile T*>(address));
}

}  // namespace detail

template <class T>
KERNPORT_INLINE T atomic_load(const volatile T* address) {
  return bit_cast<T>(__atomic_load_n(detail::bits_at(address), __ATOMIC_SEQ_CST));
}

/// With release order. A sequentially consistent store is an atomic_xchg.
template <class T>
KERNPORT_INLINE void atomic_store(volatile T* address, T value) {
  __atomic_store_n(detail::bits_at(address), detail::bits_of(value), __ATOMIC_RELEASE);
}

template <class T>
KERNPORT_INLINE T atomic_xchg(volatile T* address, T value) {
  return bit_cast<T>(__atomic_exchange_n(detail::bits_at(address), detail::bits_of(value), __ATOMIC_SEQ_CST));
}

template <class T>
KERNPORT_INLINE T atomic_cmpxchg(volatile T* address, T expected, T value) {
  return bit_cast<T>(
      __sync_val_compare_and_swap(detail::bits_at(address), detail::bits_of(expected), detail::bits_of(value)));
}

// One thread runs a whole work-group, so local memory needs no lock.
template <class T>
KERNPORT_INLINE T local_atomic_load(const volatile T* address) {
  return *address;
}

template <class T>
KERNPORT_INLINE void local_atomic_store(volatile T* address, T value) {
  *address = value;
}

template <class T>
KERNPORT_INLINE T local_atomic_xchg(volatile T* address, T value) {
  const T old = *address;
  *address = value;
  return old;
}

template <class T>
KERNPORT_INLINE T local_atomic_cmpxchg(volatile T* address, T expected, T value) {
  const T old = *address;
  if (detail::bits_of(old) == detail::bits_of(expected)) *address = value;
  return old;
}

namespace detail {

template <class Operation>
struct Atomic {
  template <class T>
  KERNPORT_INLINE T operator()(volatile T* address, T value) const {
    if constexpr (!kIsFloat<T> && __is_same(Operation, Add)) {
      return __atomic_fetch_add(address, value, __ATOMIC_SEQ_CST);
    } else if constexpr (!kIsFloat<T> && __is_same(Operation, Subtract)) {
      return __atomic_fetch_sub(address, value, __ATOMIC_SEQ_CST);
    } else {
      T old = atomic_load(address);
      for (;;) {
        const T updated = Operation::apply(old, value);
        // Most calls of atomic_max and its like change nothing, and then need not own the cache line.
        if (bits_of(updated) == bits_of(old)) return old;
        const T seen = atomic_cmpxchg(address, old, updated);
        if (bits_of(seen) == bits_of(old)) return old;
        old = seen;
      }
    }
  }
};

template <class Operation>
struct LocalAtomic {
  template <class T>
  KERNPORT_INLINE T operator()(volatile T* address, T value) const {
    const T old = *address;
    *address = Operation::apply(old, value);
    return old;
  }
};

}  // namespace detail

inline constexpr detail::Atomic<detail::Add> atomic_add;
inline constexpr detail::Atomic<detail::Subtract> atomic_sub;
inline constexpr detail::Atomic<detail::Min> atomic_min;
inline constexpr detail::Atomic<detail::Max> atomic_max;
inline constexpr detail::Atomic<detail::And> atomic_and;
inline constexpr detail::Atomic<detail::Or> atomic_or;
inline constexpr detail::Atomic<detail::Xor> atomic_xor;

inline constexpr detail::LocalAtomic<detail::Add> local_atomic_add;
inline constexpr detail::LocalAtomic<detail::Subtract> local_atomic_sub;
inline constexpr detail::LocalAtomic<detail::Min> local_atomic_min;
inline constexpr detail::LocalAtomic<detail::Max> local_atomic_max;
inline constexpr detail::LocalAtomic<detail::And> local_atomic_and;
inline constexpr detail::LocalAtomic<detail::Or> local_atomic_or;
inline constexpr detail::LocalAtomic<detail::Xor> local_atomic_xor;

}  // namespace kernport
