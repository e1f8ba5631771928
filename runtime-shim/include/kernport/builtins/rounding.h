// Conversions to floating point with a directed rounding mode. Each takes the value `x` and the conversion's result
// when it rounds to nearest, which is the right one or its neighbour.
#pragma once

#include "kernport/builtins/floating.h"

namespace kernport {
namespace detail {

/// The sign of `nearest - x`, taken exactly. NaN gives 0.
template <class To, class From>
KERNPORT_INLINE int rounding_error(To nearest, From x) {
  if constexpr (kIsFloat<From>) {
    return int(From(nearest) > x) - int(From(nearest) < x);
  } else {
    using Wide = decltype(nearest + 0.0F);
    const Wide wide = nearest;
    const bool over = wide >= power_of_two<Wide>(kBits<From> - kIsSigned<From>);
    const bool under = wide < Wide(lowest<From>());
    const From back = From(over || under ? 0 : wide);
    return over ? 1 : under ? -1 : int(back > x) - int(back < x);
  }
}

}  // namespace detail

template <class To, class From>
KERNPORT_INLINE To round_up(To nearest, From x) {
  const int step = signbit(nearest) ? -1 : 1;
  return detail::from_bits<To>(detail::bits_of(nearest) + (detail::rounding_error(nearest, x) < 0 ? step : 0));
}

template <class To, class From>
KERNPORT_INLINE To round_down(To nearest, From x) {
  const int step = signbit(nearest) ? 1 : -1;
  return detail::from_bits<To>(detail::bits_of(nearest) + (detail::rounding_error(nearest, x) > 0 ? step : 0));
}

template <class To, class From>
KERNPORT_INLINE To round_to_zero(To nearest, From x) {
  const int outwards = signbit(nearest) ? -1 : 1;
  return detail::from_bits<To>(detail::bits_of(nearest) - (detail::rounding_error(nearest, x) == outwards ? 1 : 0));
}

}  // namespace kernport
