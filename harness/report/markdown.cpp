#include <fmt/format.h>

#include <algorithm>

#include "harness/report/writers.h"
#include "harness/results/text.h"

namespace kernport::harness {
namespace {

using Row = std::vector<std::string>;

std::string escaped(const std::string& text) {
  std::string result;
  for (const char c : printable(text)) {
    if (std::string_view("\\`*_[]<>|&~#$!").find(c) != std::string_view::npos) result += '\\';
    result += c == '\n' ? ' ' : c;
  }
  return result;
}

/// The first row holds the headings. Nothing, if there is no other.
std::string section(const std::string& title, const std::vector<Row>& rows) {
  if (rows.size() < 2) return "";
  std::string text = fmt::format("\n## {}\n\n", escaped(title));
  for (const Row& row : rows) {
    for (const std::string& cell : row) text += "| " + escaped(cell) + " ";
    text += "|\n";
    if (&row == &rows.front()) text += fmt::format("|{}|\n", fmt::join(Row(row.size(), "---"), "|"));
  }
  return text;
}

std::string percent(Efficiency efficiency) { return efficiency ? fmt::format("{:.3g}%", 100 * *efficiency) : "-"; }

std::string platforms_section(const Report& report) {
  std::vector<Row> rows = {{"Platform", "Passed", "Machine", "Device", "Driver", "Commit", "Date"}};
  for (size_t i = 0; i < report.platforms.size(); ++i) {
    size_t run = 0;
    size_t passed = 0;
    for (const CorrectnessRow& row : report.correctness) {
      run += row.worst[i] ? 1 : 0;
      passed += row.worst[i] && row.worst[i]->outcome == Outcome::Pass ? 1 : 0;
    }
    const Platform& platform = report.platforms[i];
    rows.push_back({platform.label, fmt::format("{} of {}", passed, run), platform.machine.name,
                    platform.backend.device, platform.backend.platform + " " + platform.backend.driver_version,
                    platform.commit, platform.date});
  }
  return section("Platforms", rows);
}

std::string failures_section(const Report& report) {
  std::vector<Row> rows = {{"Case", "Size", "Platform", "Outcome", "Message"}};
  for (const CorrectnessRow& row : report.correctness) {
    for (size_t i = 0; i < row.worst.size(); ++i) {
      const std::optional<Result>& result = row.worst[i];
      if (!result || result->outcome == Outcome::Pass) continue;
      rows.push_back(
          {row.name, result->size, report.platforms[i].label, std::string(name_of(result->outcome)), result->message});
    }
  }
  return section("What did not pass", rows);
}

std::string timings_section(const Report& report) {
  std::vector<Row> rows = {{"Case"}};
  for (const size_t platform : report.timed_platforms) rows.front().push_back(report.platforms[platform].label);
  rows.front().insert(rows.front().end(), {"Portability (application)", "Portability (architectural)"});
  for (const TimingRow& timing : report.timings) {
    Row& row = rows.emplace_back(Row{timing.label});
    for (const std::optional<Result>& result : timing.results) {
      row.push_back(!result              ? "-"
                    : result->is_timed() ? format_seconds(result->median())
                                         : std::string(name_of(result->outcome)));
    }
    row.push_back(percent(performance_portability(timing.application)));
    row.push_back(percent(performance_portability(timing.architectural)));
  }
  return section("Median times, and performance portability", rows);
}

}  // namespace

std::string to_markdown(const Report& report) {
  std::string text = "# Portability report\n";
  for (const std::string& warning : report.warnings) text += fmt::format("\n**Warning:** {}\n", escaped(warning));
  for (const Speedups& speedups : report.speedups) {
    text += fmt::format("\nOn {}, {} (geometric mean of {} cases).\n", escaped(speedups.hardware),
                        escaped(speedups.describe()), speedups.cases.size());
  }
  text += platforms_section(report) + failures_section(report) + timings_section(report);
  for (const TuningTable& table : report.tuning) {
    std::vector<Row> rows = {{"Best for", "Setting"}};
    rows.front().insert(rows.front().end(), table.platforms.begin(), table.platforms.end());
    rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    text += section("Tuning of " + table.name, rows);
  }
  return text + "\nKernport's HSA back end has been verified on its gfx1030 simulator, and not on hardware.\n";
}

}  // namespace kernport::harness
