#pragma once

#include "translator/tools/nvcc/toolchain.h"

namespace kernport::nvcc {

/// Compiles one source file. The object of a CUDA file holds its device code, as OpenCL C.
void compile(Toolchain& tools, const std::string& source, const std::string& object);

/// For -E and -M. With no `output` it writes to standard output.
void preprocess(Toolchain& tools, const std::string& source, const std::string& output);

}  // namespace kernport::nvcc
