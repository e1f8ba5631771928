#pragma once

#include <map>
#include <set>
#include <span>

#include "translator/frontend/cuda_source.h"
#include "translator/frontend/unsupported.h"
#include "translator/ir/module.h"

namespace kernport {

/// CUDA's device code as IR. References are pointers, and every pointer is Generic.
/// A __shared__ variable is Local wherever it is declared, and an `extern` one is an array of no elements.
struct CudaProgram {
  struct Kernel {
    ir::Function* function;
    std::string mangled_name;
    size_t unit;
    size_t max_threads;
  };
  struct Symbol {
    ir::Variable* variable;
    std::string mangled_name;
    size_t unit;
    bool is_managed;
  };

  ir::Module module;
  std::vector<Kernel> kernels;
  std::vector<Symbol> symbols;                // the variables that the host can name
  std::set<const ir::Function*> library;      // those from Kernport's headers and the standard library
  std::vector<UnsupportedUse> unsupported;    // empty in what read_cuda() returns
  std::vector<Location> other_architectures;  // where code for another __CUDA_ARCH__ was left out
};

/// Parses and links the device side of `units`. Throws UnsupportedError, UndefinedSymbolError and SourceError.
CudaProgram read_cuda(std::span<const CudaUnit> units);

}  // namespace kernport
