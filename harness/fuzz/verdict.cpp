#include "harness/fuzz/verdict.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernport::harness::fuzz {
namespace {

bool is_outside(const Testimony& testimony) { return !testimony.backend->info().is_kernport; }

/// The result that most back ends got, by preference an outside runtime's. Null if none ran.
const Testimony* most_credible(const std::vector<Testimony>& testimonies) {
  const auto credit = [&](const Testimony& one) {
    const auto votes = std::ranges::count_if(
        testimonies, [&](const Testimony& other) { return one.observation.agrees_with(other.observation); });
    return std::pair(is_outside(one) && votes > 0, votes);
  };
  const Testimony& best = *std::ranges::max_element(testimonies, {}, credit);
  return best.observation.ran() ? &best : nullptr;
}

}  // namespace

Verdict judge(const std::vector<Testimony>& testimonies) {
  const Testimony* witness = most_credible(testimonies);
  for (const Testimony& testimony : testimonies) {
    if (is_outside(testimony)) break;
    if (witness == nullptr || !testimony.observation.agrees_with(witness->observation))
      return {Verdict::Kind::Different, &testimony, witness};
  }
  return {is_outside(*witness) ? Verdict::Kind::Agreed : Verdict::Kind::Unconfirmed};
}

std::string describe(const std::vector<Testimony>& testimonies) {
  std::vector<std::vector<std::byte>> results;
  std::vector<std::string> parts;
  for (const auto& [backend, observation] : testimonies) {
    if (!observation.ran()) {
      parts.push_back(
          fmt::format("{}: {} ({})", backend->info().name, name_of(observation.outcome), observation.message));
      continue;
    }
    const size_t number = std::ranges::find(results, observation.outputs) - results.begin();
    if (number == results.size()) results.push_back(observation.outputs);
    parts.push_back(fmt::format("{}: result {}", backend->info().name, number + 1));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace kernport::harness::fuzz
