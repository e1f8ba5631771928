#pragma once

#include <string>

namespace kernport::opencl {

size_t vector_bits_of(const std::string& cpu);

/// Compiles and links generated C++ within this process, for `cpu` as -march takes it. Returns the library's bytes.
std::string compile_shared_object(const std::string& source, const std::string& cpu, bool for_debugger);

}  // namespace kernport::opencl
