#pragma once

#include <cstddef>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "harness/cases/data_type.h"

namespace kernport::harness {

struct Argument {
  enum class Kind { Buffer, Null, Local, Value };

  Kind kind = Kind::Null;
  size_t number = 0;             // a buffer's index, or the bytes of local memory
  std::vector<std::byte> value;  // of a Value
  std::optional<Scalar> scalar;  // the type of a Value that is one scalar
};

struct KernelLaunch {
  std::string kernel;  // empty for the only one in the source
  std::vector<size_t> global;
  std::vector<size_t> local;  // empty if the back end chooses
  std::vector<size_t> offset;
  std::vector<Argument> arguments;

  size_t group_size() const { return std::accumulate(local.begin(), local.end(), size_t{1}, std::multiplies()); }
};

}  // namespace kernport::harness
