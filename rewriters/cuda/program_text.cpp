#include "rewriters/cuda/program_text.h"

#include "runtime-shim/cuda/core/interface.h"

namespace kernport::cuda {
namespace {

Parameter describe(const opencl::HiddenParameter& hidden) {
  switch (hidden.kind) {
    case opencl::HiddenParameter::Kind::Variable: return {Parameter::Kind::Variable, hidden.variable};
    case opencl::HiddenParameter::Kind::DynamicShared: return {Parameter::Kind::DynamicShared};
    case opencl::HiddenParameter::Kind::AssertFlag: return {Parameter::Kind::AssertFlag};
  }
  throw InternalError("a hidden parameter has no kind");
}

KernelInterface describe(const opencl::Kernel& kernel) {
  KernelInterface interface{kernel.name,        kernel.mangled_name,  kernel.unit, kernel.static_shared_size,
                            kernel.max_threads, kernel.loads_pointers};
  for (const opencl::KernelParameter& parameter : kernel.parameters) {
    interface.parameters.push_back(
        {parameter.is_pointer ? Parameter::Kind::Pointer : Parameter::Kind::Value, parameter.size});
  }
  for (const opencl::HiddenParameter& hidden : kernel.hidden) interface.parameters.push_back(describe(hidden));
  return interface;
}

}  // namespace

std::string program_text(const opencl::DeviceProgram& program, bool for_debugger) {
  Interface interface;
  for (const opencl::DeviceVariable& variable : program.variables) {
    // The host has no name for a static variable of a function.
    const std::string symbol = variable.mangled_name.empty() ? "local:" + variable.name : variable.mangled_name;
    interface.variables.push_back(
        {symbol, variable.unit, variable.size, variable.alignment, variable.is_managed, variable.initial_bytes});
  }
  for (const opencl::Kernel& kernel : program.kernels) interface.kernels.push_back(describe(kernel));
  return std::string(for_debugger ? kDebugLine : "") + program.source + "\n" + to_string(interface);
}

}  // namespace kernport::cuda
