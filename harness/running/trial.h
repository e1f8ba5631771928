// Runs a workload once on a back end, and checks what it computed.
#pragma once

#include "harness/backends/backend.h"
#include "harness/results/results.h"

namespace kernport::harness {

/// A workload with its inputs and expected values made.
class Problem {
 public:
  /// Throws Failure or SourceError if they cannot be made. A reference back end is chosen from `backends`.
  Problem(Workload workload, const Backends& backends, Seconds time_limit);

  const Workload& workload() const { return workload_; }
  const SharedMemory& inputs() const { return inputs_; }
  Seconds time_limit() const { return time_limit_; }
  /// For trying other local sizes, which leave the expected values as they are.
  void set_local_size(const std::vector<size_t>& local);

  /// What is wrong with a run's output image and printed text, if anything.
  std::optional<std::string> find_fault(const SharedMemory& outputs, const std::string& printed) const;

 private:
  void make_inputs();
  void make_expected_values(const Backends& backends);
  void run_reference_backend(const Backends& backends);

  Workload workload_;
  Seconds time_limit_;
  SharedMemory inputs_;
  SharedMemory expected_;
};

struct Trial {
  Result result;
  std::unique_ptr<SharedMemory> outputs;
  std::unique_ptr<Session> session;  // paused; null unless it passed

  void fail(const Failure& failure);
};

Trial run_trial(const Problem& problem, const Backend& backend);

}  // namespace kernport::harness
