// What ported host code uses in place of CUDA's extensions to C++.
#pragma once

// The file takes the same branches as it did under nvcc.
#ifndef __CUDACC__
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 8
#endif

#include <type_traits>

#include "cuda_runtime.h"
#include "kernport_program.h"

/// `KERNPORT_LAUNCH(grid, block) kernel(arguments)` was `kernel<<<grid, block>>>(arguments)`.
#define KERNPORT_LAUNCH(...) ::__cudaPushCallConfiguration(__VA_ARGS__) ? void():

/// Defines the program `name` from a file, which the assembler looks for in the include path.
#define KERNPORT_PROGRAM(name, file, compiled)                                              \
  asm(".pushsection .rodata\n" #name "_text:\n.incbin \"" file "\"\n.byte 0\n.popsection"); \
  extern "C" __attribute__((visibility("hidden"))) const char name##_text[];                \
  extern const ::kernport::cuda::Program name = {name##_text, compiled}

/// The table of links is filled before the constructors of other globals, which may launch.
#define KERNPORT_EARLY __attribute__((init_priority(101)))

namespace kernport {
namespace cuda {

template <class... Parameters>
struct KernelWith {
  using Pointer = void (*)(Parameters...);
};

/// The body of a kernel on the host.
template <class... Parameters>
void launch(typename KernelWith<Parameters...>::Pointer kernel, const Parameters&... values) {
  void* arguments[] = {const_cast<void*>(static_cast<const volatile void*>(__builtin_addressof(values)))..., nullptr};
  const size_t sizes[] = {sizeof(Parameters)..., 0};
  launch_configured(reinterpret_cast<const void*>(kernel), arguments, sizes, sizeof...(values));
}

/// A row of the table that ties kernels and variables to their names in the OpenCL C.
struct Link {
  template <class... Parameters>
  Link(Unit unit, void (*kernel)(Parameters...), const char* name) {
    register_kernel(unit, reinterpret_cast<const void*>(kernel), name);
  }
  template <class Variable>
  Link(Unit unit, const volatile Variable* variable, const char* name) {
    register_variable(unit, const_cast<const Variable*>(variable), name, sizeof(Variable));
  }
};

/// What a lambda for the device has captured. Unlike the lambda, this has a type that the table can name.
template <class Tag, size_t Size, size_t Alignment, class Signature = void>
struct Closure {
  template <class Lambda>
  void bind() {}

  alignas(Alignment) unsigned char captures[Size];
};

/// Of a lambda that the host can call too.
template <class Tag, size_t Size, size_t Alignment, class Result, class... Parameters>
struct Closure<Tag, Size, Alignment, Result(Parameters...)> {
  using Call = Result (*)(const void*, Parameters...);

  static Call& call() {
    static Call function;
    return function;
  }

  template <class Lambda>
  void bind() {
    static const Call once = call() = [](const void* lambda, Parameters... values) -> Result {
      alignas(Alignment) unsigned char copy[Size];
      return (*static_cast<Lambda*>(memcpy(copy, lambda, Size)))(std::forward<Parameters>(values)...);
    };
    (void)once;
  }

  Result operator()(Parameters... values) const { return call()(captures, std::forward<Parameters>(values)...); }

  alignas(Alignment) unsigned char captures[Size];
};

template <unsigned Line, unsigned Column, class... TemplateArguments>
struct LambdaAt {};

template <class Tag, class Signature = void, class Lambda>
Closure<Tag, sizeof(Lambda), alignof(Lambda), Signature> closure(const Lambda& lambda) {
  Closure<Tag, sizeof(Lambda), alignof(Lambda), Signature> result = {};
  memcpy(result.captures, static_cast<const void*>(&lambda), sizeof lambda);
  result.template bind<Lambda>();
  return result;
}

template <class Tag, class Lambda, class Result, class... Parameters>
auto closure_with(const Lambda& lambda, Result (Lambda::* /*call*/)(Parameters...) const) {
  return closure<Tag, Result(Parameters...)>(lambda);
}

template <class Tag, class Lambda>
auto callable_closure(const Lambda& lambda) {
  return closure_with<Tag>(lambda, &Lambda::operator());
}

}  // namespace cuda
}  // namespace kernport
