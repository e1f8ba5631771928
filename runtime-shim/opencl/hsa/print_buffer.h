// The buffer that a kernel's printf fills: a count of bytes used, the capacity, and then for each call its number and
// its arguments. The formats are in the code object's metadata.
#pragma once

#include <string>
#include <vector>

namespace kernport::opencl {

inline constexpr size_t kPrintBufferBytes = size_t{16} << 20;

void reset_print_buffer(char* buffer);

/// What the kernel printed. `calls` is Metadata::printf_calls. Throws if the kernel has overwritten the buffer.
std::string printed_text(const char* buffer, const std::vector<std::string>& calls);

}  // namespace kernport::opencl
