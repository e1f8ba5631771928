// What a ported CUDA file gains at its start and at its end.
#pragma once

#include "rewriters/cuda/host_reader.h"
#include "rewriters/opencl/rewriter.h"

namespace kernport::cuda {

struct ProgramLink {
  std::string name;            // of the Program object
  std::string file;            // its OpenCL C, from the project's root
  std::string compiled_table;  // of its kernels in C++, if there is one
  size_t unit = 0;             // the first unit defines the object
};

/// `source`, with the header that stands in for what nvcc includes.
std::string with_prologue(const std::string& source);

/// The text that ties `symbols` to `program`, with the line endings of `source`.
std::string link_table(const ProgramLink& link, const opencl::DeviceProgram& program,
                       const std::vector<HostSymbol>& symbols, const std::string& source);

}  // namespace kernport::cuda
