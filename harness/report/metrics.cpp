#include "harness/report/metrics.h"

#include <algorithm>

namespace kernport::harness {

Efficiency performance_portability(const std::vector<Efficiency>& efficiencies) {
  if (std::ranges::count(efficiencies, Efficiency(0)) != 0) return 0;
  if (efficiencies.empty() || std::ranges::count(efficiencies, Efficiency()) != 0) return std::nullopt;
  double sum = 0;
  for (const Efficiency& efficiency : efficiencies) sum += 1 / *efficiency;
  return static_cast<double>(efficiencies.size()) / sum;
}

Efficiency architectural_efficiency(const Result& result, double peak_bytes_per_second,
                                    double peak_operations_per_second) {
  if (result.outcome != Outcome::Pass) return 0;
  double least_seconds = 0;
  for (const auto& [work, peak] :
       {std::pair(result.bytes, peak_bytes_per_second), std::pair(result.operations, peak_operations_per_second)}) {
    if (work > 0 && peak <= 0) return std::nullopt;
    if (work > 0) least_seconds = std::max(least_seconds, work / peak);
  }
  if (!result.is_timed() || least_seconds == 0) return std::nullopt;
  // Data that stays in a cache can beat the bandwidth of memory.
  return std::min(1.0, least_seconds / result.median());
}

}  // namespace kernport::harness
