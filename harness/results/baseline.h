#pragma once

#include "harness/results/results.h"

namespace kernport::harness {

/// One line for each result that is worse than in `baseline`: it fails or is unsupported where it passed, it fails and
/// is new, it has become wrong, or it is slower beyond the noise. That is, its median is more than `margin` (a
/// fraction) above the old one, and its fastest round is slower than the slowest old one.
std::vector<std::string> find_regressions(const ResultFile& baseline, const std::vector<Result>& results,
                                          double margin);

}  // namespace kernport::harness
