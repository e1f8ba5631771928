#pragma once

#include "harness/backends/backend.h"

namespace kernport::harness {

/// The harness's end of a kernport-worker process.
class WorkerProcess {
 public:
  /// `command` has no arguments yet.
  explicit WorkerProcess(Command command);

  /// Throws Failure unless the request succeeds in time. `activity` completes "it crashed while ...".
  Reply ask(const Request& request, Seconds limit, const std::string& activity);
  const Process& process() const { return *process_; }

 private:
  std::optional<Descriptor> socket_;
  std::optional<Process> process_;
};

/// Runs a workload's launches in a worker.
class WorkerSession : public Session {
 public:
  WorkerSession(const SessionContext& context, const Environment& environment, size_t device = 0);

  double build() override;
  double first_run() override;
  double run_again(size_t runs) override;
  std::string output() const override { return output_; }
  std::string log() const override { return worker_.process().errors(); }
  void pause() override;

 protected:
  Job job_;

 private:
  Seconds time_limit_;
  WorkerProcess worker_;
  std::string output_;
};

/// Runs one step of a build in `folder`. Throws Failure.
void run_tool(const std::vector<std::string>& arguments, const Path& folder, Seconds limit);

/// Runs launches from a shared library, which a subclass compiles.
class LibrarySession : public WorkerSession {
 public:
  explicit LibrarySession(const SessionContext& context) : WorkerSession(context, {}), context_(context) {}
  double build() final;

 protected:
  /// Writes `library`, which defines kernport_case_launch. Its folder can take other files.
  virtual void compile(const Path& library) = 0;

  SessionContext context_;

 private:
  TemporaryFolder folder_;
};

}  // namespace kernport::harness
