// A back end is one way to run cases. A new kind implements these two interfaces, and is added in discovery.cpp.
#pragma once

#include <memory>

#include "harness/cases/workload.h"
#include "harness/support/process.h"
#include "harness/support/shared_memory.h"
#include "harness/worker/protocol.h"

namespace kernport::harness {

/// One workload on one back end. Everything throws Failure.
class Session {
 public:
  virtual ~Session() = default;

  /// Each of these returns the seconds that it took. The first run puts the buffers that are checked in the output
  /// image, or all of them if none is.
  virtual double build() = 0;
  virtual double first_run() = 0;
  virtual double run_again(size_t runs) = 0;

  /// What the first run printed.
  virtual std::string output() const = 0;
  virtual std::string log() const = 0;
  /// Keeps idle threads from spinning during another back end's turn. The next run resumes them.
  virtual void pause() {}
};

/// These outlive the session.
struct SessionContext {
  const Workload& workload;
  const SharedMemory& inputs;
  const SharedMemory& outputs;
  Seconds time_limit;  // for building, and for each run
};

struct BackendInfo {
  std::string name;
  Device device;
  Environment settings;  // that tell it from other back ends on the same driver
  bool is_kernport = false;
  bool is_simulator = false;  // its times mean nothing, and what it logs during a run is a fault in the kernel
  bool is_opt_in = false;     // it runs only when a pattern names it
};

class Backend {
 public:
  explicit Backend(BackendInfo info) : info_(std::move(info)) {}
  virtual ~Backend() = default;

  const BackendInfo& info() const { return info_; }
  virtual std::unique_ptr<Session> open(const SessionContext& context) const = 0;

 private:
  BackendInfo info_;
};

using Backends = std::vector<std::shared_ptr<const Backend>>;

}  // namespace kernport::harness
