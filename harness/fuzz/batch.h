// Runs generated kernels as one program, since starting a compiler costs more than most of them do.
#pragma once

#include <span>

#include "harness/backends/backend.h"
#include "harness/fuzz/kernel.h"
#include "harness/worker/outcome.h"

namespace kernport::harness::fuzz {

/// What one back end made of one kernel.
struct Observation {
  Outcome outcome = Outcome::Pass;  // if it ran
  std::string message;
  std::vector<std::byte> outputs;

  bool ran() const { return outcome == Outcome::Pass; }
  bool agrees_with(const Observation& other) const { return ran() && other.ran() && outputs == other.outputs; }
};

/// Writes STEM.cl and STEM.case.json, and returns the latter. With a `reference` back end, `kernport test` takes it.
Path write_case(std::span<const Kernel> kernels, const Path& stem, const std::string& reference = "");

/// One for each kernel. A program that fails is split, so that only the kernels at fault are blamed.
std::vector<Observation> observe(std::span<const Kernel> kernels, const Backend& backend, Seconds time_limit);

}  // namespace kernport::harness::fuzz
