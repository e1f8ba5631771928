// `NAME_lanes<N>(result, x...)` computes a costly function for N lanes. `result` may be one of the arguments.
// With KERNPORT_SLEEF defined most of them call SLEEF, and otherwise the scalar function.
#pragma once

#include "kernport/builtins/math.h"

#if defined(__AVX512F__)
#define KERNPORT_VECTOR_BYTES 64
#define KERNPORT_SLEEF_F32(name, ulp) "Sleef_" #name "f16_" #ulp "avx512f"
#define KERNPORT_SLEEF_F64(name, ulp) "Sleef_" #name "d8_" #ulp "avx512f"
#elif defined(__AVX2__) && defined(__FMA__)
#define KERNPORT_VECTOR_BYTES 32
#define KERNPORT_SLEEF_F32(name, ulp) "Sleef_" #name "f8_" #ulp "avx2"
#define KERNPORT_SLEEF_F64(name, ulp) "Sleef_" #name "d4_" #ulp "avx2"
#else
#define KERNPORT_VECTOR_BYTES 16
#define KERNPORT_SLEEF_F32(name, ulp) "Sleef_" #name "f4_" #ulp
#define KERNPORT_SLEEF_F64(name, ulp) "Sleef_" #name "d2_" #ulp
#endif

namespace kernport {
namespace detail {

using Floats __attribute__((vector_size(KERNPORT_VECTOR_BYTES))) = float;
using Doubles __attribute__((vector_size(KERNPORT_VECTOR_BYTES))) = double;

/// `Count` values, and zeros in the rest of the vector.
template <int Count, class T>
KERNPORT_INLINE auto load_lanes(const T* values) {
  T __attribute__((vector_size(KERNPORT_VECTOR_BYTES))) lanes = {};
  __builtin_memcpy(&lanes, values, Count * sizeof(T));
  return lanes;
}

template <int N, class T, class Function, class... Arguments>
KERNPORT_INLINE void each_vector(T* result, Function function, const Arguments*... arguments) {
  constexpr int kWidth = KERNPORT_VECTOR_BYTES / sizeof(T);
  constexpr int kStep = N < kWidth ? N : kWidth;
  static_assert(N % kStep == 0);
  for (int i = 0; i < N; i += kStep) {
    const auto values = function(load_lanes<kStep>(arguments + i)...);
    __builtin_memcpy(result + i, &values, kStep * sizeof(T));
  }
}

template <int N, class T, class Function, class... Arguments>
KERNPORT_INLINE void each_lane(T* result, Function function, const Arguments*... arguments) {
  T values[N];
  for (int i = 0; i < N; ++i) values[i] = function(arguments[i]...);
  __builtin_memcpy(result, values, sizeof values);
}

template <int N, class Test, class... Arguments>
KERNPORT_INLINE bool in_every_lane(Test test, const Arguments*... arguments) {
  int fails = 0;
  for (int i = 0; i < N; ++i) fails |= test(arguments[i]...) ? 0 : 1;
  return fails == 0;
}

/// Some of SLEEF's functions give infinity for results that are finite. The scalar function decides in those lanes.
enum class Overflow { Exact, Early };

template <int N, Overflow When, class T, class Vector, class Scalar, class... Arguments>
inline void with_sleef(T* result, Vector vector, Scalar scalar, const Arguments*... arguments) {
  if constexpr (When == Overflow::Exact) {
    each_vector<N>(result, vector, arguments...);
  } else {
    T values[N];
    each_vector<N>(values, vector, arguments...);
    if (!in_every_lane<N>([](T value) { return !isinf(value); }, values)) {
#pragma GCC unroll 1
      for (int i = 0; i < N; ++i) {
        if (isinf(values[i])) values[i] = scalar(arguments[i]...);
      }
    }
    __builtin_memcpy(result, values, sizeof values);
  }
}

}  // namespace detail

#define KERNPORT_UNARY(Vector) (Vector)
#define KERNPORT_BINARY(Vector) (Vector, Vector)

#if defined(KERNPORT_SLEEF) && defined(__x86_64__)
#define KERNPORT_LANES(name, parameters, ulp, overflow)                                                     \
  namespace detail {                                                                                        \
  Floats sleef_##name parameters(Floats) noexcept __asm__(KERNPORT_SLEEF_F32(name, ulp));                   \
  Doubles sleef_##name parameters(Doubles) noexcept __asm__(KERNPORT_SLEEF_F64(name, ulp));                 \
  }                                                                                                         \
  template <int N, class T, class... Arguments>                                                             \
  inline void name##_lanes(T* result, const Arguments*... arguments) {                                      \
    detail::with_sleef<N, detail::Overflow::overflow>(                                                      \
        result, [](auto... x) { return detail::sleef_##name(x...); }, [](auto... x) { return name(x...); }, \
        arguments...);                                                                                      \
  }
#else
#define KERNPORT_LANES(name, parameters, ulp, overflow)                               \
  template <int N, class T, class... Arguments>                                       \
  inline void name##_lanes(T* result, const Arguments*... arguments) {                \
    detail::each_lane<N>(result, [](auto... x) { return name(x...); }, arguments...); \
  }
#endif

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

namespace detail {

/// Floats of everyday sizes have a short way, with or without SLEEF. A lane's result does not depend on the others.
template <int N, class Moderate>
KERNPORT_INLINE void of_angles(float* result, const float* x, Moderate moderate,
                               void (*general)(float*, const float*)) {
  if (in_every_lane<N>([](float angle) { return is_moderate(angle); }, x)) return each_lane<N>(result, moderate, x);
  float values[N];
  general(values, x);
  for (int i = 0; i < N; ++i) result[i] = is_moderate(x[i]) ? moderate(x[i]) : values[i];
}

}  // namespace detail

template <int N>
inline void sin_lanes(float* result, const float* x) {
  detail::of_angles<N>(result, x, [](float angle) { return detail::moderate_sin(angle); }, sin_lanes<N, float, float>);
}

template <int N>
inline void cos_lanes(float* result, const float* x) {
  detail::of_angles<N>(result, x, [](float angle) { return detail::moderate_cos(angle); }, cos_lanes<N, float, float>);
}

template <int N>
inline void fmod_lanes(float* result, const float* x, const float* y) {
  // In double precision, a quotient under 2^24 truncates to the right integer, and its product with y is exact.
  const auto is_short = [](float a, float b) { return fabs(a) < fabs(b) * 0x1p24F && isfinite(b); };
  if (!detail::in_every_lane<N>(is_short, x, y)) {
    return detail::each_lane<N>(result, [](float a, float b) { return fmod(a, b); }, x, y);
  }
  detail::each_lane<N>(result, [](float a, double b) { return copysign(float(a - trunc(a / b) * b), a); }, x, y);
}

#ifdef __AVX512F__
namespace detail {

KERNPORT_INLINE Floats estimate_rsqrt(Floats x) { return __builtin_ia32_rsqrt14ps512_mask(x, x, -1); }
KERNPORT_INLINE Doubles estimate_rsqrt(Doubles x) { return __builtin_ia32_rsqrt14pd512_mask(x, x, -1); }
KERNPORT_INLINE Floats fused(Floats x, Floats y, Floats z) { return __builtin_ia32_vfmaddps512_mask(x, y, z, -1, 4); }
KERNPORT_INLINE Doubles fused(Doubles x, Doubles y, Doubles z) {
  return __builtin_ia32_vfmaddpd512_mask(x, y, z, -1, 4);
}

/// Each Newton step doubles the estimate's 14 bits. It makes NaN of 0 and infinity, where the estimate is exact.
template <class Vector>
KERNPORT_INLINE Vector refined_rsqrt(Vector x) {
  const Vector estimate = estimate_rsqrt(x);
  Vector root = estimate;
  for (unsigned bytes = 4; bytes <= sizeof x[0]; bytes *= 2)
    root = fused(fused(-(x * root), root, Vector{} + 1), root / 2, root);
  return root == root ? root : estimate;  // NOLINT(misc-redundant-expression)
}

}  // namespace detail
#endif

template <int N, class T>
KERNPORT_INLINE void rsqrt_lanes(T* result, const T* x) {
#ifdef __AVX512F__
  detail::each_vector<N>(result, [](auto values) { return detail::refined_rsqrt(values); }, x);
#else
  detail::each_lane<N>(result, [](T value) { return rsqrt(value); }, x);
#endif
}

}  // namespace kernport
