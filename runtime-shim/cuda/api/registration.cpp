// Ported code registers its kernels through kernport_program.h. Objects from kernport-nvcc make the calls below,
// which Clang generates.
#include <cstring>
#include <string_view>

#include "runtime-shim/cuda/core/runtime.h"

using namespace kernport::cuda;

void kernport::cuda::register_kernel(Unit unit, const void* function, const char* name) {
  api_call([&](Runtime& runtime) { runtime.registry.add_kernel(unit, function, name); });
}

void kernport::cuda::register_variable(Unit unit, const void* variable, const char* mangled_name, size_t size) {
  api_call([&](Runtime& runtime) { runtime.registry.add_variable(unit, variable, mangled_name, size); });
}

namespace {

/// How Clang presents the file that it was told to embed.
struct EmbeddedFile {
  int magic;
  int version;
  const char* text;
};

/// With -rdc, Clang adds a suffix to the names of static kernels and variables.
std::string without_suffix(std::string_view symbol) {
  if (symbol.rfind("_Z", 0) != 0) return std::string(symbol);
  return std::string(symbol.substr(0, std::min(symbol.rfind("__static__"), symbol.rfind("__intern__"))));
}

}  // namespace

#pragma GCC visibility push(default)
// NOLINTBEGIN(bugprone-reserved-identifier): Clang chooses the names
extern "C" {

const Unit* __cudaRegisterFatBinary(const EmbeddedFile* file) {
  // A copy, in case the library that holds the text is unloaded and another takes its address.
  return new Unit{new Program{strdup(file->text), nullptr}, 0};
}

void __cudaRegisterFatBinaryEnd(const Unit* /*unit*/) {}
void __cudaUnregisterFatBinary(const Unit* /*unit*/) {}

int __cudaRegisterFunction(const Unit* unit, const void* function, const char* /*host_name*/, const char* symbol) {
  register_kernel(*unit, function, without_suffix(symbol).c_str());
  return 0;
}

void __cudaRegisterVar(const Unit* unit, const void* variable, const char* /*host_name*/, const char* symbol,
                       int /*is_extern*/, size_t size) {
  register_variable(*unit, variable, without_suffix(symbol).c_str(), size);
}
}
// NOLINTEND(bugprone-reserved-identifier)
#pragma GCC visibility pop
