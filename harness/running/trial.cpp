#include "harness/running/trial.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/backends/discovery.h"
#include "harness/backends/host_function.h"

namespace kernport::harness {
namespace {

/// Runs a step that the case itself needs, so that its failure is no back end's.
template <class Step>
void prepare(const std::string& what, Step step) try {
  step();
} catch (const Failure& failure) {
  throw Failure(Outcome::CaseError, fmt::format("{} failed: {}", what, failure.what()), failure.log);
}

std::unique_ptr<Session> open_session(const Backend& backend, const SessionContext& context) {
  for (const std::string& feature : context.workload.required_features) {
    if (std::ranges::count(backend.info().device.features, feature) != 0) continue;
    throw Failure(Outcome::Unsupported, "the device lacks " + feature);
  }
  return backend.open(context);
}

}  // namespace

Problem::Problem(Workload workload, const Backends& backends, Seconds time_limit)
    : workload_(std::move(workload)),
      time_limit_(time_limit),
      inputs_(workload_.image_bytes),
      expected_(workload_.image_bytes) {
  make_inputs();
  make_expected_values(backends);
}

void Problem::make_inputs() {
  for (const Buffer& buffer : workload_.buffers) {
    std::byte* start = inputs_.data() + buffer.offset;
    if (buffer.contents) {
      buffer.contents->write(start, buffer.count);
    } else {
      std::fill_n(start, buffer.bytes(), kPoison);
    }
  }
  if (!workload_.setup) return;
  prepare("the setup", [&] { run_setup({workload_, inputs_, inputs_, time_limit_}); });
}

void Problem::make_expected_values(const Backends& backends) {
  if (workload_.reference_function) {
    prepare("the reference", [&] { run_reference_function({workload_, inputs_, expected_, time_limit_}); });
  }
  if (!workload_.reference_backend.empty()) run_reference_backend(backends);
  for (const Expectation& expectation : workload_.expectations) {
    const Buffer& buffer = workload_.buffers[expectation.buffer];
    std::byte* start = expected_.data() + buffer.offset;
    if (expectation.contents) {
      expectation.contents->write(start, expectation.count);
    } else if (is_poison(start, expectation.count * buffer.type.size)) {
      throw Failure(Outcome::CaseError, fmt::format("the reference does not write '{}'", buffer.name));
    }
  }
}

void Problem::run_reference_backend(const Backends& backends) {
  const auto reference = std::ranges::find_if(backends, [&](const auto& backend) {
    return !backend->info().is_kernport && matches(workload_.reference_backend, backend->info().name);
  });
  if (reference == backends.end()) {
    throw Failure(Outcome::CaseError, fmt::format("the reference, '{}', matches no back end from outside Kernport",
                                                  workload_.reference_backend));
  }
  const SharedMemory outputs(workload_.image_bytes);
  prepare("the reference " + (*reference)->info().name, [&] {
    const std::unique_ptr<Session> session = open_session(**reference, {workload_, inputs_, outputs, time_limit_});
    session->build();
    session->first_run();
  });
  for (const Expectation& expectation : workload_.expectations) {
    const Buffer& source = workload_.buffers[expectation.final_buffer];
    std::copy_n(outputs.data() + source.offset, source.bytes(),
                expected_.data() + workload_.buffers[expectation.buffer].offset);
  }
}

void Problem::set_local_size(const std::vector<size_t>& local) {
  for (KernelLaunch& launch : workload_.launches) launch.local = local;
}

std::optional<std::string> Problem::find_fault(const SharedMemory& outputs, const std::string& printed) const {
  for (const Expectation& expectation : workload_.expectations) {
    const Buffer& buffer = workload_.buffers[expectation.buffer];
    auto difference = find_difference(buffer.name, buffer.type, expectation.count,
                                      outputs.data() + workload_.buffers[expectation.final_buffer].offset,
                                      expected_.data() + buffer.offset, expectation.tolerance);
    if (difference) return difference;
  }
  return workload_.expected_output ? find_difference(printed, *workload_.expected_output) : std::nullopt;
}

void Trial::fail(const Failure& failure) {
  result.outcome = failure.outcome;
  result.message = failure.what();
  result.log = failure.log;
  result.samples.clear();
  session.reset();
}

Trial run_trial(const Problem& problem, const Backend& backend) {
  const Workload& workload = problem.workload();
  Trial trial{{.backend = backend.info().name, .bytes = workload.bytes, .operations = workload.operations},
              std::make_unique<SharedMemory>(workload.image_bytes)};
  try {
    trial.session = open_session(backend, {workload, problem.inputs(), *trial.outputs, problem.time_limit()});
    Session& session = *trial.session;
    trial.result.build_seconds = session.build();
    const size_t build_log_size = session.log().size();
    trial.result.first_run_seconds = session.first_run();
    session.pause();

    const std::string log = session.log().substr(build_log_size);
    // Oclgrind names the kernel under each fault.
    if (backend.info().is_simulator && log.find("\tKernel:") != std::string::npos) {
      const size_t start = log.find_first_not_of('\n');
      throw Failure(Outcome::Wrong, log.substr(start, log.find('\n', start) - start), log);
    }
    if (const auto fault = problem.find_fault(*trial.outputs, session.output()))
      throw Failure(Outcome::Wrong, *fault, log);
  } catch (const Failure& failure) {
    trial.fail(failure);
  }
  return trial;
}

}  // namespace kernport::harness
