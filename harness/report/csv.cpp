#include <fmt/format.h>

#include "harness/report/writers.h"
#include "harness/results/text.h"

namespace kernport::harness {
namespace {

/// Spreadsheets run a cell that starts like a formula, even one in quotes, but not after an apostrophe.
std::string text(const std::string& value) {
  const size_t first = value.find_first_not_of(" \t\n");
  std::string quoted = first != std::string::npos && first == value.find_first_of("=+-@") ? "\"'" : "\"";
  for (const char c : printable(value)) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string number(std::optional<double> value) { return value ? fmt::format("{:.6g}", *value) : ""; }

std::string line(std::initializer_list<std::string> cells) { return fmt::format("{}\n", fmt::join(cells, ",")); }

}  // namespace

std::string to_performance_csv(const Report& report) {
  std::string csv =
      "problem,application,platform,fom,app eff,arch eff,date,case,size,machine,hardware,backend,outcome,spread,build "
      "seconds\n";
  for (const TimingRow& row : report.timings) {
    for (size_t column = 0; column < row.results.size(); ++column) {
      const std::optional<Result>& result = row.results[column];
      if (!result || !row.application[column]) continue;
      const Platform& platform = report.platforms[report.timed_platforms[column]];
      const auto timed = [&](double (Result::*figure)() const) {
        return result->is_timed() ? number(((*result).*figure)()) : "";
      };
      csv += line({text(row.label), "OpenCL C", text(platform.label), timed(&Result::median),
                   number(row.application[column]), number(row.architectural[column]), text(platform.date),
                   text(row.name), text(row.size), text(platform.machine.name), text(platform.backend.hardware),
                   text(platform.backend.name), std::string(name_of(result->outcome)), timed(&Result::spread),
                   timed(&Result::total_build_seconds)});
    }
  }
  return csv;
}

std::string to_correctness_csv(const Report& report) {
  std::string csv = "case,platform,outcome,message\n";
  for (const CorrectnessRow& row : report.correctness) {
    for (size_t i = 0; i < row.worst.size(); ++i) {
      if (const std::optional<Result>& result = row.worst[i]) {
        csv += line({text(row.name), text(report.platforms[i].label), std::string(name_of(result->outcome)),
                     text(result->message)});
      }
    }
  }
  return csv;
}

}  // namespace kernport::harness
