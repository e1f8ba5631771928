#include "harness/report/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "harness/results/speedup.h"
#include "harness/results/text.h"
#include "harness/results/tuning.h"

namespace kernport::harness {
namespace {

int severity(Outcome outcome) {
  return outcome == Outcome::Wrong ? 3 : is_failure(outcome) ? 2 : outcome == Outcome::Pass ? 0 : 1;
}

void raise_peaks(BackendRecord& record, const BackendRecord& other) {
  record.peak_bytes_per_second = std::max(record.peak_bytes_per_second, other.peak_bytes_per_second);
  record.peak_operations_per_second = std::max(record.peak_operations_per_second, other.peak_operations_per_second);
}

class Analysis {
 public:
  Report run(std::vector<ResultFile> files) {
    std::ranges::sort(files, {}, [](const ResultFile& file) { return std::tie(file.date, file.machine.name); });
    collect_platforms(files);
    for (const ResultFile& file : files) merge(file);
    tabulate_correctness();
    tabulate_timings();
    tabulate_speedups();
    tabulate_tuning();
    return std::move(report_);
  }

 private:
  using CaseAtSize = std::pair<std::string, std::string>;
  using ByPlatform = std::map<size_t, Result>;

  size_t platform_index(const std::string& machine, const std::string& backend) const {
    const auto is_it = [&](const Platform& known) {
      return known.machine.name == machine && known.backend.name == backend;
    };
    return std::ranges::find_if(report_.platforms, is_it) - report_.platforms.begin();
  }

  /// Keeps the platforms of a machine together, with Kernport's first.
  void collect_platforms(const std::vector<ResultFile>& files) {
    std::vector<Platform>& platforms = report_.platforms;
    for (const ResultFile& file : files) {
      for (const BackendRecord& backend : file.backends) {
        Platform platform{backend.name, file.machine, backend, file.commit, file.date};
        const size_t index = platform_index(file.machine.name, backend.name);
        if (index < platforms.size()) {
          raise_peaks(platform.backend, platforms[index].backend);
          platforms[index] = platform;
        } else {
          const auto order = [](const Platform& p) { return std::pair(p.machine.name, !p.backend.is_kernport); };
          platforms.insert(std::ranges::upper_bound(platforms, order(platform), {}, order), platform);
        }
      }
    }
    for (Platform& platform : platforms) {
      for (const Platform& other : platforms) {
        if (platform.shares_hardware_with(other)) raise_peaks(platform.backend, other.backend);
        if (&other == &platform || other.backend.name != platform.backend.name) continue;
        platform.label = fmt::format("{} on {}", platform.backend.name, platform.machine.name);
      }
    }
  }

  void merge(const ResultFile& file) {
    if (!file.complete) {
      report_.warnings.push_back(fmt::format("The run of {} on {} did not finish.", file.date, file.machine.name));
    }
    for (const Result& result : file.results) {
      const CaseAtSize key(result.name, result.size);
      ByPlatform& known = result.setting.empty() ? results_[key] : candidates_[key][result.setting];
      const auto [earlier, is_new] = known.try_emplace(platform_index(file.machine.name, result.backend), result);
      // A later check that passes leaves a time standing.
      if (result.outcome != Outcome::Pass || result.is_timed() || !earlier->second.is_timed()) earlier->second = result;
    }
  }

  void tabulate_correctness() {
    for (const auto& [key, results] : results_) {
      if (report_.correctness.empty() || report_.correctness.back().name != key.first) {
        report_.correctness.push_back({key.first, std::vector<std::optional<Result>>(report_.platforms.size())});
      }
      for (const auto& [platform, result] : results) {
        std::optional<Result>& worst = report_.correctness.back().worst[platform];
        if (!worst || severity(result.outcome) > severity(worst->outcome)) worst = result;
      }
    }
  }

  void tabulate_timings() {
    std::set<size_t> platforms;
    std::set<CaseAtSize> cases;
    for (const auto& [key, results] : results_) {
      for (const auto& [platform, result] : results) {
        if (!result.is_timed()) continue;
        platforms.insert(platform);
        cases.insert(key);
      }
    }
    report_.timed_platforms.assign(platforms.begin(), platforms.end());
    for (const auto& [name, size] : cases) {
      const bool has_other_sizes = std::ranges::count(cases, name, &CaseAtSize::first) > 1;
      TimingRow row{name, size, has_other_sizes ? fmt::format("{} ({})", name, size) : name};
      for (const size_t platform : platforms) add_timing(row, results_.at({name, size}), platform);
      report_.timings.push_back(std::move(row));
    }
  }

  void add_timing(TimingRow& row, const ByPlatform& results, size_t index) const {
    row.results.emplace_back();
    row.application.emplace_back();
    row.architectural.emplace_back();
    if (!results.contains(index)) return;
    const Result& result = *(row.results.back() = results.at(index));
    const Platform& platform = report_.platforms[index];
    row.architectural.back() = architectural_efficiency(result, platform.backend.peak_bytes_per_second,
                                                        platform.backend.peak_operations_per_second);
    if (result.outcome != Outcome::Pass) row.application.back() = 0;
    if (!result.is_timed()) return;
    double best = result.median();
    for (const auto& [other, rival] : results) {
      if (rival.is_timed() && platform.shares_hardware_with(report_.platforms[other]))
        best = std::min(best, rival.median());
    }
    row.application.back() = best / result.median();
  }

  void tabulate_speedups() {
    std::map<std::pair<std::string, std::string>, std::vector<size_t>> columns_by_hardware;
    for (size_t column = 0; column < report_.timed_platforms.size(); ++column) {
      const Platform& platform = report_.platforms[report_.timed_platforms[column]];
      columns_by_hardware[{platform.machine.name, platform.backend.hardware}].push_back(column);
    }
    for (const auto& [hardware, columns] : columns_by_hardware) add_speedups(columns);
  }

  void add_speedups(const std::vector<size_t>& columns) {
    std::vector<BackendRecord> backends(columns.size());
    for (size_t i = 0; i < columns.size(); ++i)
      backends[i] = report_.platforms[report_.timed_platforms[columns[i]]].backend;
    const Platform& subject = report_.platforms[report_.timed_platforms[columns.front()]];
    const bool is_processor = subject.backend.hardware == subject.machine.processor;
    Speedups speedups{subject.backend.name, is_processor ? subject.machine.name : subject.backend.hardware,
                      rivals_of(subject.backend, backends)};
    std::vector<double> ratios;
    for (const TimingRow& row : report_.timings) {
      std::vector<Result> results;
      for (const size_t column : columns) {
        if (row.results[column]) results.push_back(*row.results[column]);
      }
      if (const std::optional<double> ratio = speedup(results, speedups.subject, speedups.rivals)) {
        speedups.cases.emplace_back(row.label, *ratio);
        ratios.push_back(*ratio);
      }
    }
    if (ratios.empty()) return;
    speedups.mean = geometric_mean(ratios);
    report_.speedups.push_back(std::move(speedups));
  }

  void tabulate_tuning() {
    for (const auto& [key, settings] : candidates_) {
      std::map<size_t, std::vector<Result>> by_platform;
      for (const auto& [setting, results] : settings) {
        for (const auto& [platform, result] : results) by_platform[platform].push_back(result);
      }
      TuningTable table{key.second.empty() ? key.first : fmt::format("{} ({})", key.first, key.second)};
      std::vector<std::vector<Result>> candidates;
      for (auto& [platform, results] : by_platform) {
        table.platforms.push_back(report_.platforms[platform].label);
        candidates.push_back(std::move(results));
      }
      table.rows = compare_best_settings(table.platforms, candidates);
      report_.tuning.push_back(std::move(table));
    }
  }

  Report report_;
  std::map<CaseAtSize, ByPlatform> results_;
  std::map<CaseAtSize, std::map<std::string, ByPlatform>> candidates_;  // by setting
};

}  // namespace

std::string Speedups::describe() const {
  return fmt::format("{} runs at {} the speed of {}{}", subject, format_ratio(mean),
                     rivals.size() > 1 ? "the fastest of " : "", fmt::join(rivals, ", "));
}

Report make_report(std::vector<ResultFile> files) { return Analysis().run(std::move(files)); }

}  // namespace kernport::harness
