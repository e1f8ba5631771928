#include <fmt/format.h>

#include <algorithm>

#include "harness/backends/discovery.h"
#include "harness/commands/console.h"
#include "harness/commands/suite_run.h"
#include "harness/results/speedup.h"
#include "harness/results/text.h"
#include "harness/running/peaks.h"

namespace kernport::harness {
namespace {

std::vector<std::string> headings_of(const SuiteRun& run) {
  std::vector<std::string> headings = {"case"};
  for (const auto& backend : run.backends()) headings.push_back(backend->info().name);
  return headings;
}

std::vector<Result> run_as_written(SuiteRun& run, const CaseFile& file) {
  return run.run_case(file, [&](const Case& read, const std::string& size) {
    return run.run_everywhere(run.make_problem(read.instantiate(size)));
  });
}

std::string describe_time(const Result& result) {
  if (!result.is_timed()) return std::string(name_of(result.outcome));
  const std::string spread = result.samples.size() > 1 ? fmt::format("±{:.0f}%", 100 * result.spread()) : "once";
  return fmt::format("{} {:>4}", format_seconds(result.median()), spread);
}

/// Collects the rows of bench's table, for the means below it.
class Summary {
 public:
  explicit Summary(const std::vector<BackendRecord>& backends)
      : backends_(backends), builds_(backends.size()), times_(backends.size()) {}

  /// Returns the row's speed-up, as text.
  std::string add(const std::vector<Result>& results) {
    const bool is_complete = std::ranges::all_of(results, &Result::is_timed);
    for (size_t i = 0; is_complete && i < results.size(); ++i) {
      times_[i].push_back(results[i].median());
      builds_[i].push_back(std::max(results[i].total_build_seconds(), 1e-6));
    }
    const std::optional<double> ratio =
        speedup(results, backends_.front().name, rivals_of(backends_.front(), backends_));
    if (ratio) speedups_.push_back(*ratio);
    return ratio ? format_ratio(*ratio) : "-";
  }

  void print(const Table& table, size_t cases) const {
    for (const auto& [label, columns] : {std::pair("geomean", &times_), std::pair("build", &builds_)}) {
      if (columns->front().empty()) continue;
      std::vector<std::string> row = {label};
      for (const std::vector<double>& column : *columns)
        row.push_back(format_seconds(geometric_mean(column)) + "     ");
      table.print_row(row);
    }
    if (speedups_.empty()) return;
    print_line(fmt::format("\n{} runs at {} the speed of the best other back end (geometric mean of {} of {} cases)",
                           backends_.front().name, format_ratio(geometric_mean(speedups_)), speedups_.size(), cases));
  }

 private:
  const std::vector<BackendRecord>& backends_;
  std::vector<std::vector<double>> builds_;  // for each back end, of the cases that all of them timed
  std::vector<std::vector<double>> times_;
  std::vector<double> speedups_;
};

}  // namespace

int test_command(const SuiteOptions& options) {
  SuiteRun run(options, SuiteRun::Purpose::Checking);
  const Table table(headings_of(run), run.longest_case_name(), name_of(Outcome::Unsupported).size());
  for (const CaseFile& file : run.cases()) {
    std::vector<std::string> row = {file.name};
    for (const Result& result : run_as_written(run, file)) row.emplace_back(name_of(result.outcome));
    table.print_row(row);
  }
  return run.finish(run.file().results);
}

int bench_command(const SuiteOptions& options) {
  constexpr size_t kCellWidth = 12;
  SuiteRun run(options, SuiteRun::Purpose::Timing);
  if (!options.output.empty() && !options.skips_peaks) {
    show_progress("measuring peak rates");
    measure_peaks(run.backends(), run.time_limit(), run.file().backends);
  }

  const bool compares = run.backends().size() > 1;
  std::vector<std::string> headings = headings_of(run);
  if (compares) headings.emplace_back("speed-up");
  const Table table(headings, std::max(run.longest_case_name(), sizeof "geomean"), kCellWidth);
  Summary summary(run.file().backends);
  for (const CaseFile& file : run.cases()) {
    const std::vector<Result> results = run_as_written(run, file);
    std::vector<std::string> row = {file.name};
    std::ranges::transform(results, std::back_inserter(row), describe_time);
    const std::string ratio = summary.add(results);
    if (compares) row.push_back(ratio);
    table.print_row(row);
  }
  summary.print(table, run.cases().size());
  return run.finish(run.file().results);
}

int backends_command(const BackendOptions& options) {
  catch_interrupts();
  const Backends all = find_backends(options.drivers);
  for (const auto& backend : options.patterns.empty() ? all : select_backends(all, options.patterns)) {
    const BackendInfo& info = backend->info();
    print_line(fmt::format("{:<16} {} ({} {})", info.name, info.device.name, info.device.platform,
                           info.device.driver_version));
  }
  return 0;
}

}  // namespace kernport::harness
