// The option strings of clBuildProgram, clCompileProgram and clLinkProgram.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernport::opencl {

struct ParsedOptions {
  std::vector<std::string> words;  // -D and -I are joined to their values
  std::string error;
};

ParsedOptions parse_compile_options(std::string_view text);
ParsedOptions parse_link_options(std::string_view text);

/// Whether a unit compiled with these words may have a last group that is not full.
bool allows_partial_groups(const std::vector<std::string>& words);

}  // namespace kernport::opencl
