#include "harness/running/peaks.h"

#include <algorithm>
#include <thread>

#include "harness/cases/case.h"
#include "harness/support/embed.h"

KERNPORT_EMBED(peak_kernels, "harness/running/peaks.cl")

namespace kernport::harness {
namespace {

constexpr std::string_view kBandwidth = R"({
  "version": 1, "source": "peaks.cl", "parameters": {"n": "2^25"},
  "buffers": {"a": {"type": "float", "count": "n"},
              "b": {"type": "float", "count": "n", "fill": 1},
              "c": {"type": "float", "count": "n", "fill": 2}},
  "launches": [{"kernel": "triad", "global": ["n"], "local": [256], "args": ["a", "b", "c"]}],
  "expect": {"a": {"fill": 5}},
  "bytes": "3 * 4 * n"
})";

// Some compilers vectorise across work-items, and others only what the source has as vectors: hence `width`.
constexpr std::string_view kArithmetic = R"({
  "version": 1, "source": "peaks.cl", "parameters": {"n": 0, "width": 1, "steps": 2048}, "defines": {"WIDTH": "width"},
  "buffers": {"out": {"type": "float", "count": "n"}},
  "launches": [{"kernel": "arithmetic", "global": ["n / width"], "local": [128],
                "args": ["out", {"float": 0.5}, {"float": 1}, {"int": "steps"}]}],
  "expect": {"out": {"fill": 16, "tolerance": {"relative": 1e-5}}},
  "operations": "2 * 8 * steps * n"
})";

void raise_peaks(const Problem& problem, const Backend& backend, BackendRecord& record) {
  Trial trial = run_trial(problem, backend);
  time_in_turn({&trial, 1}, {.max_seconds = 0.3});
  if (!trial.result.is_timed()) return;
  const double seconds = std::ranges::min(trial.result.samples);
  record.peak_bytes_per_second = std::max(record.peak_bytes_per_second, trial.result.bytes / seconds);
  record.peak_operations_per_second = std::max(record.peak_operations_per_second, trial.result.operations / seconds);
}

}  // namespace

void measure_peaks(const Backends& backends, Seconds time_limit, std::vector<BackendRecord>& records) {
  const TemporaryFolder folder;
  write_file(folder.path() / "peaks.cl", peak_kernels());
  const auto make = [&](std::string_view text, const Parameters& parameters) {
    return Problem(Case(parse_document(text, "peaks"), folder.path()).instantiate("", parameters), {}, time_limit);
  };
  const Problem bandwidth = make(kBandwidth, {});
  for (size_t i = 0; i < backends.size(); ++i) {
    const Backend& backend = *backends[i];
    if (backend.info().is_simulator) continue;
    raise_peaks(bandwidth, backend, records[i]);
    // Enough work to hide a launch's cost, and no more.
    const double items = backend.info().device.is_cpu ? 0x1p14 * std::thread::hardware_concurrency() : 0x1p23;
    for (const double width : {1, 16})
      raise_peaks(make(kArithmetic, {{"n", items}, {"width", width}}), backend, records[i]);
  }
}

}  // namespace kernport::harness
