// What test, bench and tune share: choosing cases and back ends, keeping results, and the verdict.
#pragma once

#include <functional>

#include "harness/cases/case.h"
#include "harness/commands/options.h"

namespace kernport::harness {

class SuiteRun {
 public:
  enum class Purpose { Checking, Timing };

  SuiteRun(const SuiteOptions& options, Purpose purpose);

  const std::vector<CaseFile>& cases() const { return cases_; }
  const Backends& backends() const { return backends_; }
  ResultFile& file() { return file_; }
  Seconds time_limit() const { return Seconds(options_.backends.timeout_seconds); }
  size_t longest_case_name() const;

  /// Reads a case and calls `body` with it and its size. The results that `body` returns, or the error that stops it,
  /// are saved and returned.
  std::vector<Result> run_case(const CaseFile& file,
                               const std::function<std::vector<Result>(const Case&, const std::string&)>& body);

  // For use inside `body`.
  /// What `work` returns; or, if it meets a mistake in the case, that error for each back end.
  std::vector<Result> guarded(const std::function<std::vector<Result>()>& work) const;
  Problem make_problem(Workload workload) const;
  /// One result for each back end. They are timed too, if that is the purpose.
  std::vector<Result> run_everywhere(const Problem& problem) const;

  /// Prints what did not pass, the counts and any regressions. Returns the exit status.
  int finish(const std::vector<Result>& judged);

 private:
  void choose_cases();
  void choose_backends();
  void save() const;
  bool compare_with_baseline(const std::vector<Result>& judged) const;

  const SuiteOptions& options_;
  Purpose purpose_;
  std::vector<CaseFile> cases_;
  Backends all_backends_;
  Backends backends_;
  std::optional<ResultFile> baseline_;
  ResultFile file_;
  size_t cases_started_ = 0;
  std::string progress_;
};

}  // namespace kernport::harness
