// Efficiencies, and the performance portability of Pennycook, Sewall and Lee.
#pragma once

#include <optional>
#include <vector>

#include "harness/results/results.h"

namespace kernport::harness {

/// From 0, where a case fails, to 1. Nothing where it was not measured.
using Efficiency = std::optional<double>;

/// The harmonic mean. It is 0 if any platform fails; otherwise unknown if any efficiency is.
Efficiency performance_portability(const std::vector<Efficiency>& efficiencies);

/// The least time that the peak rates allow (the roofline), over the time taken. At most 1.
Efficiency architectural_efficiency(const Result& result, double peak_bytes_per_second,
                                    double peak_operations_per_second);

}  // namespace kernport::harness
