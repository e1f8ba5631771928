#include "runtime-shim/cuda/core/registry.h"

#include <algorithm>

#include "runtime-shim/cuda/core/error.h"

namespace kernport::cuda {
namespace {

/// Two units can each have their own entity with such a name; every other name means the same in all of them.
bool has_internal_linkage(const std::string& symbol) {
  if (symbol.find("_GLOBAL__N_") != std::string::npos) return true;
  // A static entity's name is marked with an L, which follows the names of its namespaces.
  size_t at = symbol.rfind("_ZN", 0) == 0 ? 3 : 2;
  while (at < symbol.size() && symbol[2] == 'N' && std::isdigit(symbol[at]) != 0) {
    size_t digits = 0;
    at += std::stoul(symbol.substr(at), &digits);
    at += digits;
  }
  return symbol.rfind("_Z", 0) == 0 && at < symbol.size() && symbol[at] == 'L';
}

/// The entry that has this symbol in `unit`, or failing that, the same entity in another unit.
template <class Entries, class InterfaceOf>
auto* find_symbol(Entries& entries, size_t unit, const std::string& symbol, InterfaceOf interface_of) {
  decltype(entries.data()) found = nullptr;
  for (auto& entry : entries) {
    const auto& interface = interface_of(entry);
    if (interface.symbol != symbol) continue;
    if (interface.unit == unit) return &entry;
    if (!has_internal_linkage(symbol)) found = &entry;
  }
  return found;
}

}  // namespace

Module& Registry::module_of(const Program& program) {
  Module& module = modules_[&program];
  if (module.program != nullptr) return module;
  Interface interface = read_interface(program.text);
  module.program = &program;
  module.kernels = std::move(interface.kernels);
  for (VariableInterface& variable : interface.variables) module.variables.push_back({std::move(variable)});
  return module;
}

void Registry::add_kernel(Unit unit, const void* function, const std::string& name) {
  const Module& module = module_of(*unit.program);
  const KernelInterface* found =
      find_symbol(module.kernels, unit.index, name, [](auto& kernel) -> auto& { return kernel; });
  for (const KernelInterface& kernel : module.kernels) {
    if (found == nullptr && kernel.name == name) found = &kernel;
  }
  // Several units register the one function that the linker keeps of a template.
  Kernel& kernel = kernels_[function];
  if (kernel.interface == nullptr) kernel = {&module, found, name};
}

void Registry::add_variable(Unit unit, const void* address, const std::string& symbol, size_t size) {
  Variable* variable = find_symbol(module_of(*unit.program).variables, unit.index, symbol,
                                   [](auto& entry) -> auto& { return entry.interface; });
  if (variable == nullptr)
    variable = &unused_variables_.emplace(address, Variable{{symbol, unit.index, size}}).first->second;
  if (variable->interface.size != size) {
    fail_loudly(cudaErrorInvalidSymbol, "the host and the device disagree on the size of '" + symbol + "'");
  }
  variable->on_host = const_cast<void*>(address);
  if (!variables_.emplace(address, variable).second || !variable->interface.is_managed) return;
  // The host's own variable is the managed one, and Clang leaves out its initial value.
  const std::vector<unsigned char>& bytes = variable->interface.initial_bytes;
  std::copy(bytes.begin(), bytes.end(), static_cast<unsigned char*>(variable->on_host));
  managed_.push_back(variable);
}

const Kernel& Registry::kernel(const void* function) const {
  const auto entry = kernels_.find(function);
  if (entry == kernels_.end()) {
    fail_loudly(cudaErrorInvalidDeviceFunction, "a function is used as a kernel, but no device code is linked to it");
  }
  if (entry->second.interface == nullptr) {
    fail_loudly(cudaErrorInvalidDeviceFunction, "the device code has no kernel '" + entry->second.name + "'");
  }
  return entry->second;
}

const Variable& Registry::variable(const void* address) const {
  const auto entry = variables_.find(address);
  require(entry != variables_.end(), cudaErrorInvalidSymbol);
  return *entry->second;
}

}  // namespace kernport::cuda
