#include "harness/results/baseline.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "harness/results/text.h"

namespace kernport::harness {
namespace {

/// Empty if `now` is no worse. `before` may be null.
std::string regression(const Result* before, const Result& now, double margin) {
  if (before == nullptr) return is_failure(now.outcome) ? fmt::format("{}, and is new", name_of(now.outcome)) : "";
  if (now.outcome != Outcome::Pass) {
    const bool is_worse = before->outcome == Outcome::Pass || now.outcome == Outcome::Wrong ||
                          (is_failure(now.outcome) && !is_failure(before->outcome));
    return is_worse && now.outcome != before->outcome
               ? fmt::format("{}, was {}", name_of(now.outcome), name_of(before->outcome))
               : "";
  }
  if (!now.is_timed() || !before->is_timed() || now.median() <= before->median() * (1 + margin) ||
      std::ranges::min(now.samples) <= std::ranges::max(before->samples)) {
    return "";
  }
  return fmt::format("takes {}, took {}", format_seconds(now.median()), format_seconds(before->median()));
}

}  // namespace

std::vector<std::string> find_regressions(const ResultFile& baseline, const std::vector<Result>& results,
                                          double margin) {
  const auto key = [](const Result& result) {
    return std::tie(result.name, result.size, result.setting, result.backend);
  };
  std::vector<std::string> lines;
  for (const Result& now : results) {
    const auto before = std::ranges::find(baseline.results, key(now), key);
    const std::string change = regression(before == baseline.results.end() ? nullptr : &*before, now, margin);
    if (!change.empty()) lines.push_back(fmt::format("{} on {}: {}", now.name, now.backend, change));
  }
  return lines;
}

}  // namespace kernport::harness
