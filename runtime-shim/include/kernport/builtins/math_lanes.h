// `NAME_lanes<N>(result, x...)` computes a costly function for N lanes. `result` may be one of the arguments.
// With KERNPORT_SLEEF defined it calls SLEEF, and otherwise the scalar function.
#pragma once

#include "kernport/builtins/math.h"

#if defined(KERNPORT_SLEEF) && defined(__AVX512F__)
#define KERNPORT_SLEEF_BYTES 64
#define KERNPORT_SLEEF_F32(name, ulp) "Sleef_" #name "f16_" #ulp "avx512f"
#define KERNPORT_SLEEF_F64(name, ulp) "Sleef_" #name "d8_" #ulp "avx512f"
#elif defined(KERNPORT_SLEEF) && defined(__AVX2__) && defined(__FMA__)
#define KERNPORT_SLEEF_BYTES 32
#define KERNPORT_SLEEF_F32(name, ulp) "Sleef_" #name "f8_" #ulp "avx2"
#define KERNPORT_SLEEF_F64(name, ulp) "Sleef_" #name "d4_" #ulp "avx2"
#elif defined(KERNPORT_SLEEF) && defined(__SSE2__)
#define KERNPORT_SLEEF_BYTES 16
#define KERNPORT_SLEEF_F32(name, ulp) "Sleef_" #name "f4_" #ulp "sse2"
#define KERNPORT_SLEEF_F64(name, ulp) "Sleef_" #name "d2_" #ulp "sse2"
#endif

namespace kernport {
namespace detail {

template <int N, class T, class Scalar, class... More>
inline void each_lane(T* result, Scalar scalar, const T* x, const More*... more) {
#pragma GCC unroll 1
  for (int i = 0; i < N; ++i) result[i] = scalar(x[i], more[i]...);
}

/// Some of SLEEF's functions give infinity for results that are finite. The scalar function decides in those lanes.
enum class Overflow { Exact, Early };

#ifdef KERNPORT_SLEEF_BYTES

using Floats __attribute__((vector_size(KERNPORT_SLEEF_BYTES))) = float;
using Doubles __attribute__((vector_size(KERNPORT_SLEEF_BYTES))) = double;

/// `Count` values, and zeros in the rest of the vector.
template <int Count, class T>
KERNPORT_INLINE auto load_lanes(const T* values) {
  T __attribute__((vector_size(KERNPORT_SLEEF_BYTES))) lanes = {};
  __builtin_memcpy(&lanes, values, Count * sizeof(T));
  return lanes;
}

template <int N, Overflow When, class T, class Vector, class Scalar, class... More>
inline void each_vector(T* result, Vector vector, Scalar scalar, const More*... arguments) {
  constexpr int kWidth = KERNPORT_SLEEF_BYTES / sizeof(T);
  constexpr int kStep = N < kWidth ? N : kWidth;
  static_assert(N % kStep == 0);
#pragma GCC unroll 1
  for (int i = 0; i < N; i += kStep) {
    const auto values = vector(load_lanes<kStep>(arguments + i)...);
    Signed<T> overflowed = 0;
    if constexpr (When == Overflow::Early) {
      for (int lane = 0; lane < kStep; ++lane) overflowed |= isinf(values[lane]);
    }
    if (__builtin_expect(overflowed != 0, 0)) {
      T exact[kStep];
      each_lane<kStep>(exact, scalar, arguments + i...);
      for (int lane = 0; lane < kStep; ++lane) result[i + lane] = isinf(values[lane]) ? exact[lane] : values[lane];
    } else {
      __builtin_memcpy(result + i, &values, kStep * sizeof(T));
    }
  }
}

#define KERNPORT_UNARY(Vector) (Vector)
#define KERNPORT_BINARY(Vector) (Vector, Vector)
#define KERNPORT_LANES(name, parameters, ulp, overflow)                                                     \
  namespace detail {                                                                                        \
  Floats sleef_##name parameters(Floats) noexcept __asm__(KERNPORT_SLEEF_F32(name, ulp));                   \
  Doubles sleef_##name parameters(Doubles) noexcept __asm__(KERNPORT_SLEEF_F64(name, ulp));                 \
  }                                                                                                         \
  template <int N, class T, class... Arguments>                                                             \
  KERNPORT_INLINE void name##_lanes(T* result, const Arguments*... arguments) {                             \
    detail::each_vector<N, detail::Overflow::overflow>(                                                     \
        result, [](auto... x) { return detail::sleef_##name(x...); }, [](auto... x) { return name(x...); }, \
        arguments...);                                                                                      \
  }

#else

#define KERNPORT_LANES(name, parameters, ulp, overflow)                               \
  template <int N, class T, class... Arguments>                                       \
  KERNPORT_INLINE void name##_lanes(T* result, const Arguments*... arguments) {       \
    detail::each_lane<N>(result, [](auto... x) { return name(x...); }, arguments...); \
  }

#endif

}  // namespace detail

// Each row has the fastest variant that is within OpenCL's bound.
KERNPORT_LANES(acos, KERNPORT_UNARY, u35, Exact)
KERNPORT_LANES(acosh, KERNPORT_UNARY, u10, Early)
KERNPORT_LANES(asin, KERNPORT_UNARY, u35, Exact)
KERNPORT_LANES(asinh, KERNPORT_UNARY, u10, Early)
KERNPORT_LANES(atan, KERNPORT_UNARY, u35, Exact)
KERNPORT_LANES(atan2, KERNPORT_BINARY, u35, Exact)
KERNPORT_LANES(atanh, KERNPORT_UNARY, u10, Exact)
KERNPORT_LANES(cbrt, KERNPORT_UNARY, u10, Exact)
KERNPORT_LANES(cos, KERNPORT_UNARY, u35, Exact)
KERNPORT_LANES(cosh, KERNPORT_UNARY, u35, Early)
KERNPORT_LANES(erf, KERNPORT_UNARY, u10, Exact)
KERNPORT_LANES(erfc, KERNPORT_UNARY, u15, Exact)
KERNPORT_LANES(exp, KERNPORT_UNARY, u10, Early)
KERNPORT_LANES(exp2, KERNPORT_UNARY, u10, Exact)
KERNPORT_LANES(exp10, KERNPORT_UNARY, u10, Exact)
KERNPORT_LANES(expm1, KERNPORT_UNARY, u10, Early)
KERNPORT_LANES(hypot, KERNPORT_BINARY, u35, Exact)
KERNPORT_LANES(log, KERNPORT_UNARY, u10, Exact)
KERNPORT_LANES(log2, KERNPORT_UNARY, u10, Exact)
KERNPORT_LANES(log10, KERNPORT_UNARY, u10, Exact)
KERNPORT_LANES(log1p, KERNPORT_UNARY, u10, Early)
KERNPORT_LANES(pow, KERNPORT_BINARY, u10, Early)
KERNPORT_LANES(sin, KERNPORT_UNARY, u35, Exact)
KERNPORT_LANES(sinh, KERNPORT_UNARY, u35, Early)
KERNPORT_LANES(tan, KERNPORT_UNARY, u35, Exact)
KERNPORT_LANES(tanh, KERNPORT_UNARY, u35, Exact)

}  // namespace kernport
