#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <sstream>

#include "harness/commands/console.h"
#include "harness/commands/suite_run.h"
#include "harness/results/tuning.h"

namespace kernport::harness {
namespace {

using LocalSize = std::vector<size_t>;

SearchSpace parse_search(const std::vector<std::string>& texts) {
  SearchSpace space;
  for (const std::string& text : texts) {
    const std::string complaint = "--try takes NAME=NUMBER,NUMBER..., not '" + text + "'";
    const size_t equals = text.find('=');
    if (equals == 0 || equals >= text.size() - 1) throw std::runtime_error(complaint);
    std::istringstream items(text.substr(equals + 1));
    for (std::string item; std::getline(items, item, ',');) {
      double value = 0;
      const auto [end, error] = std::from_chars(item.data(), item.data() + item.size(), value);
      if (error != std::errc() || *end != '\0') throw std::runtime_error(complaint);
      space[text.substr(0, equals)].push_back(value);
    }
  }
  return space;
}

std::vector<Parameters> combinations(const SearchSpace& space) {
  std::vector<Parameters> all(1);
  for (const auto& [name, values] : space) {
    std::vector<Parameters> longer;
    for (const Parameters& start : all) {
      for (const double value : values) longer.emplace_back(start)[name] = value;
    }
    all = std::move(longer);
  }
  return all;
}

/// The back end's own choice, and shapes of powers of two that divide every global size. The launches must be alike in
/// their number of dimensions.
std::vector<LocalSize> local_sizes(const Workload& workload) {
  constexpr size_t kFewestItems = 16;
  constexpr size_t kMostItems = 1024;
  if (workload.launches.empty()) return {};
  LocalSize common(workload.launches.front().global.size());
  for (const KernelLaunch& launch : workload.launches) {
    if (launch.global.size() != common.size()) return {};
    for (size_t d = 0; d < common.size(); ++d) common[d] = std::gcd(common[d], launch.global[d]);
  }

  std::vector<LocalSize> shapes(1);
  for (const size_t extent : common) {
    std::vector<LocalSize> longer;
    for (const LocalSize& shape : shapes) {
      // Steps of four, and no dimension longer than the one before, keep the search short.
      const size_t longest = shape.empty() ? kMostItems : shape.back();
      for (size_t size = 1; size <= longest && extent % size == 0; size *= common.size() == 1 ? 2 : 4) {
        longer.emplace_back(shape).push_back(size);
      }
    }
    shapes = std::move(longer);
  }
  std::erase_if(shapes, [&](const LocalSize& shape) {
    const size_t items = std::accumulate(shape.begin(), shape.end(), size_t{1}, std::multiplies());
    return items < kFewestItems || items > kMostItems;
  });
  shapes.emplace_back();
  return shapes;
}

class Search {
 public:
  Search(const SuiteRun& run, const Case& tuned, std::string size) : run_(run), case_(tuned), size_(std::move(size)) {}

  std::vector<Result> over_parameters(const SearchSpace& space) {
    for (const auto& [name, values] : space) {
      if (!case_.has_parameter(name))
        throw Failure(Outcome::CaseError, fmt::format("there is no parameter '{}'", name));
    }
    for (const Parameters& parameters : combinations(space)) {
      std::string setting;
      for (const auto& [name, value] : parameters)
        setting += fmt::format("{}{}={}", setting.empty() ? "" : " ", name, value);
      // The sizes of buffers may depend on the parameters, so each candidate has its own inputs and expected values.
      add(setting,
          run_.guarded([&] { return run_.run_everywhere(run_.make_problem(case_.instantiate(size_, parameters))); }));
    }
    return results_;
  }

  std::vector<Result> over_local_sizes() {
    Problem problem = run_.make_problem(case_.instantiate(size_));
    add("as written", run_.run_everywhere(problem));
    const std::vector<KernelLaunch> written = problem.workload().launches;
    for (const LocalSize& local : local_sizes(problem.workload())) {
      if (std::ranges::all_of(written, [&](const KernelLaunch& launch) { return launch.local == local; })) continue;
      problem.set_local_size(local);
      add(local.empty() ? "local=any" : fmt::format("local={}", fmt::join(local, "x")), run_.run_everywhere(problem));
    }
    return results_;
  }

 private:
  void add(const std::string& setting, const std::vector<Result>& results) {
    for (const Result& result : results) results_.emplace_back(result).setting = setting;
  }

  const SuiteRun& run_;
  const Case& case_;
  std::string size_;
  std::vector<Result> results_;
};

void print_comparison(const std::vector<std::string>& backends, const std::vector<std::vector<Result>>& candidates) {
  const std::vector<std::vector<std::string>> rows = compare_best_settings(backends, candidates);
  std::vector<std::string> headings = {"best for", "setting"};
  headings.insert(headings.end(), backends.begin(), backends.end());
  size_t first_width = 0;
  size_t other_width = 0;
  for (const std::vector<std::string>& row : rows) {
    first_width = std::max(first_width, row.front().size());
    for (size_t i = 1; i < row.size(); ++i) other_width = std::max(other_width, row[i].size());
  }
  const Table table(headings, first_width, other_width);
  for (const std::vector<std::string>& row : rows) table.print_row(row);

  for (size_t i = 0; i < backends.size(); ++i) {
    std::vector<std::string> refused;
    for (const Result& result : candidates[i]) {
      if (!result.is_timed()) refused.push_back(fmt::format("{} ({})", result.setting, name_of(result.outcome)));
    }
    if (!refused.empty()) print_line(fmt::format("left out on {}: {}", backends[i], fmt::join(refused, ", ")));
  }
}

}  // namespace

int tune_command(const SuiteOptions& options) {
  const SearchSpace asked = parse_search(options.search);
  SuiteRun run(options, SuiteRun::Purpose::Timing);
  std::vector<std::string> backends;
  for (const auto& backend : run.backends()) backends.push_back(backend->info().name);

  // A wrong candidate is to be expected. Only a back end with no right one has failed.
  std::vector<Result> verdicts;
  for (const CaseFile& file : run.cases()) {
    const std::vector<Result> results = run.run_case(file, [&](const Case& tuned, const std::string& size) {
      const SearchSpace space = asked.empty() ? tuned.search_space() : asked;
      Search search(run, tuned, size);
      return space.empty() ? search.over_local_sizes() : search.over_parameters(space);
    });
    std::vector<std::vector<Result>> candidates(backends.size());
    for (size_t i = 0; i < results.size(); ++i) candidates[i % backends.size()].push_back(results[i]);
    for (const std::vector<Result>& tried : candidates) {
      const Result* best = best_candidate(tried);
      verdicts.push_back(best != nullptr ? *best : tried.front());
    }
    if (results.front().setting.empty()) continue;  // the case could not be read
    print_line(fmt::format("{}{}: {} candidates", &file == &run.cases().front() ? "" : "\n", file.name,
                           candidates.front().size()));
    print_comparison(backends, candidates);
  }
  return run.finish(verdicts);
}

}  // namespace kernport::harness
