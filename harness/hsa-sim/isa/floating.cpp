// Vector instructions on floating-point numbers. Where hardware is off by up to an ulp, as in v_rcp, these round.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "harness/hsa-sim/isa/opcodes.h"
#include "harness/hsa-sim/isa/vector_unit.h"

namespace kernport::sim {
namespace {

template <class T>
constexpr int kFractionBits = sizeof(T) == 2   ? 10
                              : sizeof(T) == 4 ? 23
                                               : 52;
template <class T>
constexpr int kBias = sizeof(T) == 2   ? 15
                      : sizeof(T) == 4 ? 127
                                       : 1023;

/// One operation on halves or floats, done in double and then narrowed, is rounded correctly.
template <class T>
double wide(T value) {
  return static_cast<double>(value);
}

template <class T>
int biased_exponent(T value) {
  return static_cast<int>(to_bits(value) >> kFractionBits<T> & (2 * kBias<T> + 1));
}

template <class T>
bool is_signalling(T value) {
  return std::isnan(wide(value)) && (to_bits(value) >> (kFractionBits<T> - 1) & 1) == 0;
}

/// The transcendental unit has no 32-bit denormals, whatever the mode says.
template <class T>
T flushed(T value) {
  return sizeof(T) == 4 && biased_exponent(value) == 0 ? T(std::copysign(0.0, wide(value))) : value;
}

template <class T>
T transcendental(T value, double (*function)(double)) {
  return flushed(T(function(wide(flushed(value)))));
}

/// The sine of 2 pi times `turns`, exact where that is zero.
double sine_of_turns(double turns) {
  const double near = std::remainder(turns, 1.0);
  return std::sin(2 * std::numbers::pi * (std::abs(near) > 0.25 ? std::copysign(0.5, near) - near : near));
}

template <class T>
T fused(T a, T b, T c) {
  if constexpr (sizeof(T) == 2) {
    return T(std::fma(wide(a), wide(b), wide(c)));
  } else {
    return std::fma(a, b, c);
  }
}

template <class T>
T smaller(T a, T b) {
  if (is_signalling(a) || is_signalling(b)) return a + b;
  return std::isnan(wide(b)) || a < b || (a == b && std::signbit(wide(a))) ? a : b;
}

template <class T>
T larger(T a, T b) {
  if (is_signalling(a) || is_signalling(b)) return a + b;
  return std::isnan(wide(b)) || a > b || (a == b && !std::signbit(wide(a))) ? a : b;
}

template <class T>
T median(T a, T b, T c) {
  if (std::isnan(wide(a)) || std::isnan(wide(b)) || std::isnan(wide(c))) return smaller(smaller(a, b), c);
  return larger(smaller(a, b), smaller(larger(a, b), c));
}

/// The bit for `value` in the mask of v_cmp_class.
template <class T>
u32 class_of(T value) {
  if (std::isnan(wide(value))) return is_signalling(value) ? 1 : 2;
  const int magnitude = value == 0 ? 0 : biased_exponent(value) == 0 ? 1 : std::isinf(wide(value)) ? 3 : 2;
  return 1U << (std::signbit(wide(value)) ? 5 - magnitude : 6 + magnitude);
}

template <class Integer>
Integer saturated(double value) {
  using Limits = std::numeric_limits<Integer>;
  return std::isnan(value) ? 0 : static_cast<Integer>(std::clamp<double>(value, Limits::min(), Limits::max()));
}

int frexp_exponent(double value) { return std::isfinite(value) && value != 0 ? std::ilogb(value) + 1 : 0; }

u32 half_toward_zero(float value) {
  const auto nearest = static_cast<f16>(value);
  return to_bits(nearest) - (std::abs(wide(nearest)) > std::abs(value) ? 1 : 0);
}

// A division is v_div_scale on both operands, Newton's steps, v_div_fmas, and v_div_fixup.

template <class T>
constexpr int kDivisionScale = sizeof(T) == 4 ? 64 : 128;

/// Scales `value`, which is one of the other two, so that no step meets a denormal. The flag says that the quotient
/// changes.
template <class T>
Flagged<T> scale_for_division(T value, T denominator, T numerator) {
  if (numerator == 0 || denominator == 0) return {std::numeric_limits<T>::quiet_NaN(), false};
  const T up = std::ldexp(value, kDivisionScale<T>);
  const T down = std::ldexp(value, -kDivisionScale<T>);
  if (biased_exponent(numerator) - biased_exponent(denominator) >= (sizeof(T) == 4 ? 96 : 768)) {
    return {value == denominator ? up : value, true};
  }
  if (biased_exponent(denominator) == 0) return {up, false};
  const bool tiny_reciprocal = biased_exponent<T>(1 / denominator) == 0;
  if (biased_exponent<T>(numerator / denominator) == 0) {
    return {tiny_reciprocal ? (value == denominator ? down : value) : (value == numerator ? up : value), true};
  }
  if (tiny_reciprocal) return {down, false};
  return {biased_exponent(numerator) <= kFractionBits<T> + 1 ? up : value, false};
}

template <class T>
T fused_and_scaled(T a, T b, T c, bool was_scaled) {
  if (!was_scaled) return std::fma(a, b, c);
  const int scale = std::abs(c) >= 1 ? kDivisionScale<T> : -kDivisionScale<T>;
  return static_cast<T>(std::ldexp(std::fmal(a, b, c), scale));
}

template <class T>
T fix_quotient(T quotient, T denominator, T numerator) {
  const double exact = wide(numerator) / wide(denominator);
  const auto is_ordinary = [](T value) { return std::isfinite(wide(value)) && value != 0; };
  if (!is_ordinary(numerator) || !is_ordinary(denominator)) return T(exact);
  const int exponent = biased_exponent(numerator) - biased_exponent(denominator);
  if (sizeof(T) > 2 && exponent < -(kBias<T> + kFractionBits<T>)) return T(std::copysign(0.0, exact));
  return T(std::copysign(std::isfinite(wide(quotient)) ? wide(quotient) : HUGE_VAL, exact));
}

/// 53 bits of 2 / pi, from where they matter to `angle`.
double two_over_pi_segment(double angle, u32 segment) {
  static constexpr u64 kBits[] = {0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561,
                                  0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484,
                                  0xE99C7026B45F7E41, 0x3991D639835339F4, 0x9C845F8BBDF9283B, 0x1FF897FFDE05980F,
                                  0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D, 0x7527BAC7EBE5F17B,
                                  0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB};
  const int exponent = biased_exponent(angle);
  const int first = static_cast<int>(segment % 32) * 53 + std::max(exponent - 1077, 0);
  u64 bits = 0;
  for (int at = first; at < first + 53; ++at)
    bits = bits << 1 | (at <= 1200 ? kBits[at / 64] >> (63 - at % 64) & 1 : 0);
  return std::ldexp(static_cast<double>(bits), -53 - first + (exponent >= 1968 ? 128 : 0));
}

template <class T>
void add_of_type(VectorRows& add, const std::string& type) {
  using Exponent = std::conditional_t<sizeof(T) == 2, i16, i32>;
  const auto packed = [&](const char* name) { return sizeof(T) == 2 ? "v_pk_" + (name + type) : ""; };
  add("v_add_" + type, [](T a, T b) -> T { return a + b; }, packed("add_"));
  add("v_mul_" + type, [](T a, T b) -> T { return a * b; }, packed("mul_"));
  add("v_min_" + type, [](T a, T b) { return smaller(a, b); }, packed("min_"));
  add("v_max_" + type, [](T a, T b) { return larger(a, b); }, packed("max_"));
  for (const char* name : {"fma_", "fmac_", "fmaak_", "fmamk_"}) {
    add("v_" + (name + type), [](T a, T b, T c) { return fused(a, b, c); }, packed(name));
  }
  add("v_floor_" + type, [](T a) { return T(std::floor(wide(a))); });
  add("v_ceil_" + type, [](T a) { return T(std::ceil(wide(a))); });
  add("v_trunc_" + type, [](T a) { return T(std::trunc(wide(a))); });
  add("v_rndne_" + type, [](T a) { return T(std::nearbyint(wide(a))); });
  add("v_fract_" + type, [](T a) {
    const T fraction = T(wide(a) - std::floor(wide(a)));
    return fraction == 1 ? from_bits<T>(to_bits(fraction) - 1) : fraction;
  });
  add("v_ldexp_" + type, [](T a, Exponent exponent) { return T(std::ldexp(wide(a), exponent)); });
  add("v_frexp_mant_" + type, [](T a) { return T(std::ldexp(wide(a), -frexp_exponent(wide(a)))); });
  add((sizeof(T) == 2 ? "v_frexp_exp_i16_" : "v_frexp_exp_i32_") + type,
      [](T a) -> Exponent { return frexp_exponent(wide(a)); });
  add("v_rcp_" + type, [](T a) { return transcendental(a, [](double x) { return 1 / x; }); });
  add("v_rsq_" + type, [](T a) { return transcendental(a, [](double x) { return 1 / std::sqrt(x); }); });
  add("v_sqrt_" + type, [](T a) { return transcendental(a, [](double x) { return std::sqrt(x); }); });
  add("v_div_fixup_" + type, [](T a, T b, T c) { return fix_quotient(a, b, c); });
  if constexpr (sizeof(T) > 2) {
    add("v_div_scale_" + type, [](T a, T b, T c) { return scale_for_division(a, b, c); });
    add("v_div_fmas_" + type, [](T a, T b, T c, bool vcc) { return fused_and_scaled(a, b, c, vcc); });
  }
  if constexpr (sizeof(T) < 8) {
    add("v_sub_" + type, [](T a, T b) -> T { return a - b; });
    add("v_subrev_" + type, [](T a, T b) -> T { return b - a; });
    add("v_min3_" + type, [](T a, T b, T c) { return smaller(smaller(a, b), c); });
    add("v_max3_" + type, [](T a, T b, T c) { return larger(larger(a, b), c); });
    add("v_med3_" + type, [](T a, T b, T c) { return median(a, b, c); });
    add("v_exp_" + type, [](T a) { return transcendental(a, [](double x) { return std::exp2(x); }); });
    add("v_log_" + type, [](T a) { return transcendental(a, [](double x) { return std::log2(x); }); });
    add("v_sin_" + type, [](T a) { return T(sine_of_turns(wide(a))); });
    add("v_cos_" + type, [](T a) { return T(sine_of_turns(0.25 - std::abs(std::remainder(wide(a), 1.0)))); });
  }

  // A condition's place in this list is its set of Relation bits.
  u32 condition = 0;
  for (const char* name :
       {"f", "lt", "eq", "le", "gt", "lg", "ge", "o", "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "tru"}) {
    add.compare(name + ("_" + type), relation<T>(), condition++);
  }
  add.compare("class_" + type, formula_of([](T a, u32 classes) { return class_of(a) & classes; }), ~0U);
}

void add_conversions(VectorRows& add) {
  add("v_cvt_f32_f16", [](f16 a) { return static_cast<float>(a); });
  add("v_cvt_f16_f32", [](float a) { return static_cast<f16>(a); });
  add("v_cvt_f64_f32", [](float a) -> double { return a; });
  add("v_cvt_f32_f64", [](double a) -> float { return a; });
  add("v_cvt_f16_i16", [](i16 a) { return static_cast<f16>(a); });
  add("v_cvt_f16_u16", [](u16 a) { return static_cast<f16>(a); });
  add("v_cvt_f32_i32", [](i32 a) -> float { return a; });
  add("v_cvt_f32_u32", [](u32 a) -> float { return a; });
  add("v_cvt_f64_i32", [](i32 a) -> double { return a; });
  add("v_cvt_f64_u32", [](u32 a) -> double { return a; });
  add("v_cvt_f32_ubyte0", [](u32 a) -> float { return a & 255; });
  add("v_cvt_f32_ubyte1", [](u32 a) -> float { return a >> 8 & 255; });
  add("v_cvt_f32_ubyte2", [](u32 a) -> float { return a >> 16 & 255; });
  add("v_cvt_f32_ubyte3", [](u32 a) -> float { return a >> 24; });
  add("v_cvt_i16_f16", [](f16 a) { return saturated<i16>(wide(a)); });
  add("v_cvt_u16_f16", [](f16 a) { return saturated<u16>(wide(a)); });
  add("v_cvt_i32_f32", [](float a) { return saturated<i32>(a); });
  add("v_cvt_u32_f32", [](float a) { return saturated<u32>(a); });
  add("v_cvt_i32_f64", [](double a) { return saturated<i32>(a); });
  add("v_cvt_u32_f64", [](double a) { return saturated<u32>(a); });
  add("v_cvt_flr_i32_f32", [](float a) { return saturated<i32>(std::floor(a)); });
  add("v_cvt_rpi_i32_f32", [](float a) { return saturated<i32>(std::floor(a + 0.5)); });
  add("v_cvt_pkrtz_f16_f32", [](float a, float b) { return half_toward_zero(a) | half_toward_zero(b) << 16; });
  add("v_pack_b32_f16", [](f16 a, f16 b) -> u32 { return to_bits(a) | to_bits(b) << 16; });
}

}  // namespace

void add_floating(Opcodes& opcodes) {
  VectorRows add(opcodes);
  add_of_type<f16>(add, "f16");
  add_of_type<float>(add, "f32");
  add_of_type<double>(add, "f64");
  add_conversions(add);
  add.mixed_precision();
  add("v_mul_legacy_f32", [](float a, float b) { return a == 0 || b == 0 ? 0 : a * b; });
  add("v_trig_preop_f64", [](double angle, u32 segment) { return two_over_pi_segment(angle, segment); });
  opcodes["v_rcp_iflag_f32"] = opcodes["v_rcp_f32"];
}

}  // namespace kernport::sim
