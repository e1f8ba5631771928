// The kernels and variables that host code has registered, by the addresses that it knows them by.
// Registration happens before main, and opens no device.
#pragma once

#include <map>

#include "cuda/kernport_program.h"
#include "runtime-shim/cuda/core/interface.h"

namespace kernport::cuda {

struct Variable {
  VariableInterface interface;
  void* on_host = nullptr;
};

struct Module {
  const Program* program = nullptr;
  std::vector<KernelInterface> kernels;
  std::vector<Variable> variables;
};

struct Kernel {
  const Module* module = nullptr;
  const KernelInterface* interface = nullptr;  // null if the device code has no such kernel
  std::string name;
};

class Registry {
 public:
  void add_kernel(Unit unit, const void* function, const std::string& name);
  void add_variable(Unit unit, const void* address, const std::string& symbol, size_t size);

  /// These throw Error for an address that is not registered.
  const Kernel& kernel(const void* function) const;
  const Variable& variable(const void* address) const;

  const std::map<const Program*, Module>& modules() const { return modules_; }
  /// Those that are __managed__, whose addresses the host may pass to a kernel.
  const std::vector<const Variable*>& managed_variables() const { return managed_; }

 private:
  Module& module_of(const Program& program);

  std::map<const Program*, Module> modules_;
  std::map<const void*, Kernel> kernels_;
  std::map<const void*, const Variable*> variables_;
  std::map<const void*, Variable> unused_variables_;  // which no kernel names
  std::vector<const Variable*> managed_;
};

}  // namespace kernport::cuda
