#pragma once

#include <string>

#include "translator/frontend/opencl_reader.h"

namespace kernport {

/// The text of `unit` with its includes written in, and line markers that say where each part came from.
/// read_opencl() takes it, with the same options, and reads no other file. Throws SourceError.
std::string preprocess_opencl(const SourceUnit& unit, std::string& warnings);

/// Parses `unit` alone, so it may use functions that other units define. Throws SourceError.
void check_opencl(const SourceUnit& unit, std::string& warnings);

}  // namespace kernport
