// Scans over a tile or a coalesced group.
#pragma once

#include "../cooperative_groups.h"

#ifdef __CUDACC__
namespace cooperative_groups {

#define __KERNPORT_OPERATION(name, result)                     \
  template <class T>                                           \
  struct name {                                                \
    __device__ T operator()(T a, T b) const { return result; } \
  };
__KERNPORT_OPERATION(plus, a + b)
__KERNPORT_OPERATION(less, b < a ? b : a)
__KERNPORT_OPERATION(greater, a < b ? b : a)
__KERNPORT_OPERATION(bit_and, (a & b))
__KERNPORT_OPERATION(bit_or, (a | b))
__KERNPORT_OPERATION(bit_xor, (a ^ b))
#undef __KERNPORT_OPERATION

template <class Group, class T, class Operation = plus<T>>
__device__ T inclusive_scan(const Group& group, T value, Operation operation = {}) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const T lower = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = operation(lower, value);
  }
  return value;
}

template <class Group, class T, class Operation = plus<T>>
__device__ T exclusive_scan(const Group& group, T value, Operation operation = {}) {
  const T lower = group.shfl_up(inclusive_scan(group, value, operation), 1);
  return group.thread_rank() == 0 ? T{} : lower;
}

}  // namespace cooperative_groups
#endif
