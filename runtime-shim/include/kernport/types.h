// The types of generated code.
#pragma once

namespace kernport {

inline namespace numbers {
// Kernels read memory as any type they like, so everything that a pointer points to may alias.
using i8 __attribute__((may_alias)) = signed char;
using u8 __attribute__((may_alias)) = unsigned char;
using i16 __attribute__((may_alias)) = short;
using u16 __attribute__((may_alias)) = unsigned short;
using i32 __attribute__((may_alias)) = int;
using u32 __attribute__((may_alias)) = unsigned;
using i64 __attribute__((may_alias)) = long;
using u64 __attribute__((may_alias)) = unsigned long;
using f16 __attribute__((may_alias)) = _Float16;
using f32 __attribute__((may_alias)) = float;
using f64 __attribute__((may_alias)) = double;
}  // namespace numbers

/// The storage of an OpenCL vector. The translator turns vector arithmetic into arithmetic on `s`.
template <class T, int N>
struct __attribute__((may_alias, aligned(sizeof(T) * (N == 3 ? 4 : N)))) vec {
  T s[N == 3 ? 4 : N];
};

template <class To, class From>
__attribute__((always_inline)) constexpr To bit_cast(From from) {
  return __builtin_bit_cast(To, from);
}

}  // namespace kernport
