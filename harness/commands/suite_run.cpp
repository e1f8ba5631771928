#include "harness/commands/suite_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "harness/backends/discovery.h"
#include "harness/commands/console.h"
#include "harness/results/baseline.h"
#include "harness/results/junit.h"
#include "harness/running/provenance.h"

namespace kernport::harness {
namespace {

constexpr size_t kMaxLogBytes = 4000;

/// The index, from 0, and the count.
std::pair<size_t, size_t> parse_shard(const std::string& text) {
  long index = 0;
  long count = 0;
  char slash = 0;
  std::istringstream stream(text.empty() ? "1/1" : text);
  stream >> index >> slash >> count;
  if (stream.fail() || !stream.eof() || slash != '/' || index < 1 || index > count) {
    throw std::runtime_error("--shard takes I/N, with I from 1 to N, not '" + text + "'");
  }
  return {index - 1, count};
}

void print_details(const std::vector<Result>& results) {
  const Result* previous = nullptr;
  for (const Result& result : results) {
    if (result.outcome == Outcome::Pass) continue;
    if (previous == nullptr) print_line("");
    const bool is_repeat = previous != nullptr && result.outcome == Outcome::CaseError &&
                           previous->name == result.name && previous->message == result.message;
    if (!is_repeat) print_detail(result);
    previous = &result;
  }
}

std::string count_outcomes(const std::vector<Result>& results) {
  std::map<Outcome, size_t> counts = {{Outcome::Pass, 0}};
  for (const Result& result : results) ++counts[result.outcome];
  std::string text;
  for (const auto& [outcome, count] : counts)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name_of(outcome));
  return text;
}

}  // namespace

SuiteRun::SuiteRun(const SuiteOptions& options, Purpose purpose) : options_(options), purpose_(purpose) {
  catch_interrupts();
  choose_cases();
  if (!options.baseline.empty()) baseline_ = read_results(options.baseline);
  if (!options.output.empty() && std::filesystem::is_regular_file(options.output) &&
      !std::filesystem::is_empty(options.output)) {
    read_results(options.output);  // refuses to overwrite a file of another kind
  }
  choose_backends();
  const Path suite = std::filesystem::absolute(options.paths.front());
  file_ = describe_run(backends_, options.machine, options.commit, is_directory(suite) ? suite : suite.parent_path());
}

void SuiteRun::choose_cases() {
  std::vector<CaseFile> found = find_cases({options_.paths.begin(), options_.paths.end()});
  if (found.empty()) {
    throw std::runtime_error(fmt::format("there is no *{} file in {}", kCaseSuffix, fmt::join(options_.paths, ", ")));
  }
  const auto passes = [](const std::string& filter, const CaseFile& file) {
    return matches("*" + filter + "*", file.name);
  };
  for (const std::string& filter : options_.filters) {
    if (std::ranges::any_of(found, std::bind_front(passes, filter))) continue;
    throw std::runtime_error("no case matches '" + filter + "'");
  }
  std::erase_if(found, [&](const CaseFile& file) {
    const auto names_it = [&](const std::string& filter) { return passes(filter, file); };
    return (!options_.filters.empty() && std::ranges::none_of(options_.filters, names_it)) ||
           std::ranges::any_of(options_.exclusions, names_it);
  });
  if (found.empty()) throw std::runtime_error("every case is excluded");
  const auto [index, count] = parse_shard(options_.shard);
  for (size_t i = index; i < found.size(); i += count) cases_.push_back(found[i]);
}

void SuiteRun::choose_backends() {
  all_backends_ = find_backends(options_.backends.drivers);
  if (options_.backends.patterns.empty()) {
    std::ranges::copy_if(all_backends_, std::back_inserter(backends_), [&](const auto& backend) {
      return !backend->info().is_opt_in && (purpose_ == Purpose::Checking || !backend->info().is_simulator);
    });
  } else {
    backends_ = select_backends(all_backends_, options_.backends.patterns);
  }
  if (backends_.empty()) throw std::runtime_error("there is no back end to run on");
}

size_t SuiteRun::longest_case_name() const {
  size_t longest = 0;
  for (const CaseFile& file : cases_) longest = std::max(longest, file.name.size());
  return longest;
}

std::vector<Result> SuiteRun::run_case(
    const CaseFile& file, const std::function<std::vector<Result>(const Case&, const std::string&)>& body) {
  progress_ = fmt::format("[{}/{}] {}", ++cases_started_, cases_.size(), file.name);
  show_progress(progress_);
  std::string size;
  std::vector<Result> results = guarded([&] {
    const Case read = Case::read(file.path);
    size = read.choose_size(options_.size);
    if (!read.checks_something())
      throw Failure(Outcome::CaseError, "the case checks nothing; give it 'expect' or 'stdout'");
    return body(read, size);
  });
  for (Result& result : results) {
    result.name = file.name;
    result.size = size;
    result.log.resize(std::min(result.log.size(), kMaxLogBytes));
    file_.results.push_back(result);
  }
  save();
  return results;
}

std::vector<Result> SuiteRun::guarded(const std::function<std::vector<Result>()>& work) const {
  Result error{.outcome = Outcome::CaseError};
  try {
    return work();
  } catch (const Interrupted&) {
    throw;
  } catch (const Failure& failure) {
    error.message = failure.what();
    error.log = failure.log;
  } catch (const std::runtime_error& other) {
    error.message = other.what();
  }
  std::vector<Result> results(backends_.size(), error);
  for (size_t i = 0; i < results.size(); ++i) results[i].backend = backends_[i]->info().name;
  return results;
}

Problem SuiteRun::make_problem(Workload workload) const { return {std::move(workload), all_backends_, time_limit()}; }

std::vector<Result> SuiteRun::run_everywhere(const Problem& problem) const {
  std::vector<Trial> trials;
  for (const auto& backend : backends_) {
    show_progress(fmt::format("{}: checking on {}", progress_, backend->info().name));
    trials.push_back(run_trial(problem, *backend));
    trials.back().outputs.reset();
    if (purpose_ == Purpose::Checking) trials.back().session.reset();
  }
  if (purpose_ == Purpose::Timing) {
    show_progress(progress_ + ": timing");
    time_in_turn(trials, options_.timing);
  }
  std::vector<Result> results(trials.size());
  std::ranges::transform(trials, results.begin(), &Trial::result);
  return results;
}

void SuiteRun::save() const {
  if (!options_.junit.empty()) write_file(options_.junit, to_junit(file_));
  if (options_.output.empty()) return;
  ResultFile published = file_;
  for (Result& result : published.results) {
    result.message = without_paths(result.message);
    result.log = without_paths(result.log);
  }
  write_results(options_.output, published);
}

bool SuiteRun::compare_with_baseline(const std::vector<Result>& judged) const {
  std::vector<std::string> regressions = find_regressions(*baseline_, judged, options_.margin_percent / 100);
  for (const BackendRecord& backend : baseline_->backends) {
    if (!options_.backends.patterns.empty() || file_.find_backend(backend.name) != nullptr) continue;
    regressions.push_back(fmt::format("the back end {} is missing", backend.name));
  }
  const bool overlaps = std::ranges::any_of(judged, [&](const Result& now) {
    return std::ranges::any_of(baseline_->results, [&](const Result& before) {
      return before.name == now.name && before.size == now.size && before.backend == now.backend;
    });
  });
  if (!overlaps) regressions.emplace_back("the baseline has none of these cases, at this size, on these back ends");
  for (const std::string& line : regressions) print_line("regression: " + line);
  if (regressions.empty()) print_line("no regression from " + options_.baseline);
  return regressions.empty();
}

int SuiteRun::finish(const std::vector<Result>& judged) {
  file_.complete = true;
  save();
  if (cases_.empty()) {
    print_line("this shard has no cases");
    return 0;
  }
  print_details(judged);
  print_line("\n" + count_outcomes(judged));
  if (baseline_) return compare_with_baseline(judged) ? 0 : 1;
  const bool passed = std::ranges::none_of(judged, is_failure, &Result::outcome) &&
                      std::ranges::count(judged, Outcome::Pass, &Result::outcome) != 0;
  return passed ? 0 : 1;
}

}  // namespace kernport::harness
