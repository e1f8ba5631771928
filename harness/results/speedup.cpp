#include "harness/results/speedup.h"

#include <algorithm>
#include <cmath>

namespace kernport::harness {

std::vector<std::string> rivals_of(const BackendRecord& subject, const std::vector<BackendRecord>& backends) {
  const bool only_outsiders = subject.is_kernport && !std::ranges::all_of(backends, &BackendRecord::is_kernport);
  std::vector<std::string> rivals;
  for (const BackendRecord& backend : backends) {
    if (backend.name != subject.name && !(only_outsiders && backend.is_kernport)) rivals.push_back(backend.name);
  }
  return rivals;
}

std::optional<double> speedup(const std::vector<Result>& results, const std::string& subject,
                              const std::vector<std::string>& rivals) {
  std::optional<double> own;
  std::optional<double> best;
  for (const Result& result : results) {
    if (!result.is_timed()) continue;
    if (result.backend == subject) own = result.median();
    if (std::ranges::count(rivals, result.backend) != 0) best = std::min(best.value_or(INFINITY), result.median());
  }
  return own && best ? std::optional(*best / *own) : std::nullopt;
}

double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

}  // namespace kernport::harness
