#pragma once

#include "harness/results/results.h"

namespace kernport::harness {

/// The fastest right candidate, or null.
const Result* best_candidate(const std::vector<Result>& candidates);

/// What each platform's best setting costs on every platform. `candidates` has one list for each of `platforms`.
/// Each row is the platform, its best setting, and a cell for each platform: a time, a loss, or why there is none.
std::vector<std::vector<std::string>> compare_best_settings(const std::vector<std::string>& platforms,
                                                            const std::vector<std::vector<Result>>& candidates);

}  // namespace kernport::harness
