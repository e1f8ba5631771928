#pragma once

#include <string>

namespace kernport::opencl {

/// What to call a program's text in messages. OpenCL gives no file name, but a debugger and a checker need one: with
/// KERNPORT_SOURCE_DIR set it is the file near there that holds the text, or else a copy in KERNPORT_COPY_DIR.
std::string source_file_of(const std::string& text);

}  // namespace kernport::opencl
