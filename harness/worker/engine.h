#pragma once

#include <memory>
#include <span>

#include "harness/worker/protocol.h"

namespace kernport::harness {

/// Runs one job inside the worker. Everything throws Failure.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual void build() = 0;
  virtual void write(size_t buffer, const std::byte* data) = 0;
  virtual void read(size_t buffer, size_t offset, std::span<std::byte> data) = 0;
  /// Runs every launch, and waits for the last.
  virtual void run() = 0;
};

// These allocate the job's buffers. The job must outlive the engine.
std::unique_ptr<Engine> make_opencl_engine(const Job& job);
std::unique_ptr<Engine> make_library_engine(const Job& job);

/// Those of every platform that the OpenCL loader finds, in the order that Job::device counts them.
std::vector<Device> list_opencl_devices();

}  // namespace kernport::harness
