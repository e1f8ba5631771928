// C++ as it is written, before any preprocessing: macro bodies and every #if branch are there.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernport::cuda {

struct RawToken {
  std::string_view text;
  size_t offset = 0;
  bool is_name = false;
  bool is_directive_head = false;  // part of `#define NAME(parameters)`, or of any other directive
  bool follows_directive = false;

  size_t end() const { return offset + text.size(); }
};

/// Leaves out comments. The tokens point into `source`.
std::vector<RawToken> raw_tokens(const std::string& source);

bool defines_main(const std::string& source);

/// What each #include names.
std::vector<std::string> included_names(const std::string& source);

}  // namespace kernport::cuda
