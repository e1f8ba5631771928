#pragma once

#include <string_view>

#include "harness/fuzz/scope.h"

namespace kernport::harness::fuzz {

/// Replaces each placeholder in `pattern` with random text. No expression has a side effect or undefined behaviour.
///
///   $v  a uint            $c  a condition         $x  a uint that may be assigned
///   $u  a uniform uint    $w  a uint4             $f  a float that holds a whole number
///   $k  a literal         $l  a subscript of in   $m  a subscript of out that this work-item owns
///   $i  an int            $s  of shared           $n  one that its neighbour in the group owns
///   $o  an operator       $<  a comparison        $z  four different components, and $y two
std::string expand(Dice& dice, const Scope& scope, std::string_view pattern);

}  // namespace kernport::harness::fuzz
