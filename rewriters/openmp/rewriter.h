#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kernport/abi.h"
#include "translator/ir/module.h"

namespace kernport::openmp {

enum class Lowering {
  Simd,  // falls back to Serial for a kernel that it cannot take
  Serial,
  Checked,  // Serial, for `kernport check`. Only write_loadable() takes it.
  Debug,    // Serial, with the source's lines for a debugger
};

/// Sees a kernel's IR after each step of its lowering.
using StepObserver = std::function<void(std::string_view step, const ir::Function&)>;

struct LoweringOptions {
  Lowering lowering = Lowering::Simd;
  size_t vector_bits = 512;  // of the CPU that the code should be fastest on. It is right on any.
  StepObserver observer;
};

/// C++ for one version of one kernel, which exports `extern "C" const KernelCode kernport_kernel`.
/// It assumes as few of `facts` as it gains from, and starts no threads. Throws SourceError.
std::string write_loadable(ir::Module module, const std::string& kernel, const Facts& facts,
                           const LoweringOptions& options);

/// Throws the SourceError that writing any kernel of `module` would.
void check_supported(ir::Module module);

struct LibraryOptions {
  std::string source_name;  // for the comment at the top
  std::string stem;         // of the output files: it names the header, the namespace and the table of kernels
  std::optional<std::array<size_t, 3>> local_size;  // the likeliest one, which gets a version of its own
  LoweringOptions code;
};

struct Library {
  std::string header;
  std::string source;
  std::string explanation;  // what became of each kernel, by source line
};

/// Ahead-of-time C++ with a typed launch function for each kernel, which takes any launch. Throws SourceError.
Library write_library(ir::Module module, const LibraryOptions& options);

/// Whether `text` starts as the files of a Library do.
bool is_generated(std::string_view text);

}  // namespace kernport::openmp
