// Mostly affine expressions of ids, arguments and loop counters. None overflows, since its bounds are tracked.
#pragma once

#include "harness/fuzz/scope.h"

namespace kernport::harness::fuzz {

Index make_index(Dice& dice, const Scope& scope);

/// A subscript for an array of `size` elements.
std::string make_subscript(Dice& dice, const Scope& scope, int size);

/// A comparison of an index with a bound that is within its range, as in `gx + 1 < n`.
std::string make_guard(Dice& dice, const Scope& scope);

}  // namespace kernport::harness::fuzz
