#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

namespace kernport::harness {

enum class Outcome {
  Pass,
  Wrong,
  BuildError,
  Crash,
  Timeout,
  Unsupported,
  CaseError,  // the case has a mistake, or its reference could not run
};

inline constexpr std::array<std::string_view, 7> kOutcomeNames = {"pass",    "wrong",       "build-error", "crash",
                                                                  "timeout", "unsupported", "case-error"};

inline std::string_view name_of(Outcome outcome) { return kOutcomeNames.at(static_cast<size_t>(outcome)); }
inline bool is_failure(Outcome outcome) { return outcome != Outcome::Pass && outcome != Outcome::Unsupported; }

/// Ends a case on one back end.
struct Failure : std::runtime_error {
  Failure(Outcome outcome, const std::string& message, std::string log = "")
      : std::runtime_error(message), outcome(outcome), log(std::move(log)) {}

  Outcome outcome;
  std::string log;
};

}  // namespace kernport::harness
