#include "harness/results/speedup.h"

#include <algorithm>
#include <cmath>

namespace kernport::harness {

std::optional<double> speedup(const std::vector<const Result*>& results, const BackendRecord& subject,
                              const std::vector<BackendRecord>& backends) {
  const bool only_outsiders = subject.is_kernport && !std::ranges::all_of(backends, &BackendRecord::is_kernport);
  std::optional<double> own;
  std::optional<double> best;
  for (const Result* result : results) {
    const auto backend = std::ranges::find(backends, result->backend, &BackendRecord::name);
    if (!result->is_timed() || backend == backends.end()) continue;
    if (backend->name == subject.name) {
      own = result->median();
    } else if (!only_outsiders || !backend->is_kernport) {
      best = std::min(best.value_or(INFINITY), result->median());
    }
  }
  return own && best ? std::optional(*best / *own) : std::nullopt;
}

double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

}  // namespace kernport::harness
