#pragma once

#include <functional>

#include "harness/fuzz/kernel.h"

namespace kernport::harness::fuzz {

/// Removes statements and replaces expressions for as long as `still_fails`, which is asked at most `attempts` times.
/// Every kernel that it is asked about is as valid as the first.
Kernel reduce(Kernel kernel, const std::function<bool(const Kernel&)>& still_fails, int attempts);

}  // namespace kernport::harness::fuzz
