#pragma once

#include <optional>

#include "harness/results/results.h"

namespace kernport::harness {

/// The time of the fastest rival of the back end `subject`, over its own; nothing if either is missing. `results` are
/// those of one case. Kernport's back ends are rivals of each other only if `backends` has no others.
std::optional<double> speedup(const std::vector<const Result*>& results, const BackendRecord& subject,
                              const std::vector<BackendRecord>& backends);

double geometric_mean(const std::vector<double>& values);

}  // namespace kernport::harness
