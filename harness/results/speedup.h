#pragma once

#include <optional>

#include "harness/results/results.h"

namespace kernport::harness {

/// The names of the other back ends. Kernport's own are rivals of each other only if there are no others.
std::vector<std::string> rivals_of(const BackendRecord& subject, const std::vector<BackendRecord>& backends);

/// Among the results of one case, the fastest rival's time over the subject's. Nothing if either is missing.
std::optional<double> speedup(const std::vector<Result>& results, const std::string& subject,
                              const std::vector<std::string>& rivals);

double geometric_mean(const std::vector<double>& values);

}  // namespace kernport::harness
