#include "harness/results/tuning.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/results/text.h"

namespace kernport::harness {
namespace {

std::string cost_of(const std::string& setting, const std::vector<Result>& candidates) {
  const auto tried = std::ranges::find(candidates, setting, &Result::setting);
  if (tried == candidates.end()) return "not run";
  if (!tried->is_timed()) return std::string(name_of(tried->outcome));
  const Result* best = best_candidate(candidates);
  if (best == &*tried) return format_seconds(best->median());
  return fmt::format("+{:.0f}%", 100 * (tried->median() / best->median() - 1));
}

}  // namespace

const Result* best_candidate(const std::vector<Result>& candidates) {
  const Result* best = nullptr;
  for (const Result& result : candidates) {
    if (result.is_timed() && (best == nullptr || result.median() < best->median())) best = &result;
  }
  return best;
}

std::vector<std::vector<std::string>> compare_best_settings(const std::vector<std::string>& platforms,
                                                            const std::vector<std::vector<Result>>& candidates) {
  std::vector<std::vector<std::string>> rows;
  for (size_t i = 0; i < platforms.size(); ++i) {
    const Result* best = best_candidate(candidates[i]);
    std::vector<std::string> row = {platforms[i], best != nullptr ? best->setting : "none is right"};
    for (const std::vector<Result>& other : candidates)
      row.push_back(best != nullptr ? cost_of(best->setting, other) : "-");
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace kernport::harness
