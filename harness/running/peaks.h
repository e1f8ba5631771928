#pragma once

#include "harness/running/timing.h"

namespace kernport::harness {

/// Measures the memory bandwidth and the single-precision arithmetic of each back end, into its record. A peak that it
/// fails to reach with a right result stays 0.
void measure_peaks(const Backends& backends, Seconds time_limit, std::vector<BackendRecord>& records);

}  // namespace kernport::harness
