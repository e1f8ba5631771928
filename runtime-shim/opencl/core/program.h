#pragma once

#include <optional>
#include <string>

#include "runtime-shim/opencl/core/context.h"

namespace kernport::opencl {

/// What a successful build or link gives. Kernels share it.
struct Executable {
  std::shared_ptr<const LinkedProgram> linked;
  std::unique_ptr<DeviceProgram> code;
  bool allows_partial_groups = false;
};

class Program : public Object<_cl_program, CL_INVALID_PROGRAM> {
 public:
  /// The outcome of the last build, compile or link.
  struct State {
    cl_build_status status = CL_BUILD_NONE;
    std::string options;
    std::string log;
    cl_program_binary_type binary_type = CL_PROGRAM_BINARY_TYPE_NONE;
    std::vector<Unit> units;  // frozen
    std::shared_ptr<const Executable> executable;
  };

  /// With no source, a program is for link().
  Program(Context& context, std::optional<std::string> source) : context(context), source(std::move(source)) {}
  Program(Context& context, Binary binary);

  /// These return whether they succeeded, and throw for options that are wrong or a program that is in use.
  bool build(const std::string& options);
  bool compile(const std::string& options, std::vector<Header> headers);
  bool link(const std::string& options, std::vector<Unit> units);

  std::shared_ptr<const State> state() const;
  /// Empty when there is none.
  std::string binary() const;

  const Ref<Context> context;
  const std::optional<std::string> source;
  std::atomic<size_t> kernel_count = 0;  // of kernel objects

 private:
  bool translate(const std::string& options, BuildRequest request, cl_program_binary_type goal);
  void set_state(State state);

  mutable std::mutex mutex_;
  std::shared_ptr<const State> state_ = std::make_shared<State>();
};

}  // namespace kernport::opencl
