#pragma once

#include <map>
#include <optional>
#include <string>

#include "runtime-shim/opencl/core/context.h"

namespace kernport::opencl {

/// What a successful build or link gives for one device. Kernels share it.
struct Executable {
  Device* device;
  std::shared_ptr<const LinkedProgram> linked;
  std::unique_ptr<DeviceProgram> code;
  bool allows_partial_groups = false;
};

using Executables = std::vector<std::shared_ptr<const Executable>>;

class Program : public Object<_cl_program, CL_INVALID_PROGRAM> {
 public:
  /// The outcome of the last build, compile or link for one device.
  struct State {
    cl_build_status status = CL_BUILD_NONE;
    std::string options;
    std::string log;
    cl_program_binary_type binary_type = CL_PROGRAM_BINARY_TYPE_NONE;
    std::vector<Unit> units;  // frozen
    std::shared_ptr<const Executable> executable;
  };

  /// With no source, a program is for set_binary() or link().
  Program(Context& context, Devices devices, std::optional<std::string> source);

  void set_binary(Device& device, Binary binary);
  /// These return whether they succeeded, and throw for options that are wrong or a program that is in use.
  bool build(Device& device, const std::string& options);
  bool compile(Device& device, const std::string& options, std::vector<Header> headers);
  bool link(Device& device, const std::string& options, std::vector<Unit> units);

  /// Throws CL_INVALID_DEVICE for a device that is not one of `devices`.
  std::shared_ptr<const State> state(const Device& device) const;
  /// Empty when there is none.
  std::string binary(const Device& device) const;
  /// Throws when there is none.
  Executables executables();

  const Ref<Context> context;
  const Devices devices;
  const std::optional<std::string> source;
  std::atomic<bool> has_argument_info = true;
  std::atomic<size_t> kernel_count = 0;  // of kernel objects

 private:
  bool translate(Device& device, const std::string& options, BuildRequest request, cl_program_binary_type goal);
  void set_state(const Device& device, State state);

  mutable std::mutex mutex_;
  std::map<const Device*, std::shared_ptr<const State>> states_;
};

}  // namespace kernport::opencl
