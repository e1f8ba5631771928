// A case at one size and setting: every expression has its value, and every loop is unrolled.
#pragma once

#include "harness/cases/comparison.h"
#include "harness/cases/contents.h"
#include "harness/cases/launch.h"

namespace kernport::harness {

struct Buffer {
  std::string name;
  DataType type;
  size_t count = 0;
  size_t offset = 0;                 // in an image, which holds all of a workload's buffers
  std::optional<Contents> contents;  // poison, if none

  size_t bytes() const { return count * type.size; }
};

struct Expectation {
  size_t buffer = 0;        // that has this name at the start
  size_t final_buffer = 0;  // that has it after the swaps
  size_t count = 0;
  std::optional<Contents> contents;  // the reference gives them, if none
  Tolerance tolerance;
};

struct HostFunction {
  Path source;
  KernelLaunch call;
};

struct Workload {
  Path folder;
  Path source;
  std::vector<std::string> options;
  std::vector<std::string> required_features;
  std::vector<Buffer> buffers;
  size_t image_bytes = 0;
  std::optional<HostFunction> setup;
  std::vector<KernelLaunch> launches;
  std::vector<std::string> program;  // in place of all the above

  std::vector<Expectation> expectations;
  std::optional<HostFunction> reference_function;
  std::string reference_backend;  // a pattern
  std::optional<std::string> expected_output;

  double bytes = 0;
  double operations = 0;
};

}  // namespace kernport::harness
