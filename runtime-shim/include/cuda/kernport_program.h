// How host code tells the runtime about its device code.
#pragma once

#include <stddef.h>

#pragma GCC visibility push(default)
namespace kernport {

struct KernelEntry;

namespace cuda {

/// The device code of one or more CUDA files.
struct Program {
  const char* text;             // OpenCL C that ends with its interface, or the interface alone
  const KernelEntry* compiled;  // the kernels, if they were translated to C++ ahead of time
};

/// One CUDA file's share of a program.
struct Unit {
  const Program* program;
  size_t index;
};

/// `function` is what host code calls. `name` is the kernel's in the OpenCL C, or its mangled one.
void register_kernel(Unit unit, const void* function, const char* name);
/// `variable` is what host code names a __device__, __constant__ or __managed__ variable by.
void register_variable(Unit unit, const void* variable, const char* mangled_name, size_t size);

/// Launches with the configuration that was pushed last. `sizes` are those of the arguments on the host.
void launch_configured(const void* function, void** arguments, const size_t* sizes, size_t count);

}  // namespace cuda
}  // namespace kernport
#pragma GCC visibility pop
