// For tests that start from OpenCL C.
#pragma once

#include <gmock/gmock.h>

#include "translator/frontend/opencl_reader.h"
#include "translator/ir/print.h"

namespace kernport {

inline ir::Module read_source(const std::string& text, std::vector<std::string> options = {}) {
  const SourceUnit unit{"k.cl", text, std::move(options)};
  std::string warnings;
  return read_opencl({&unit, 1}, warnings);
}

/// A program whose kernel `k` has the given body. Parameters `a`, `b`, `n` and `m` are there to use.
inline ir::Module read_body(const std::string& body, const std::string& before = "") {
  return read_source(before + " kernel void k(global int* a, global int* b, int n, int m) {\n" + body + "\n}");
}

/// The statements of `function` on one line.
inline std::string body_of(const ir::Function& function) {
  const std::string text = to_string(function);
  std::string line;
  for (const char c : text.substr(text.find('\n'))) {
    if (c != ' ' && c != '\n') {
      line += c;
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
  }
  return line.substr(0, line.rfind(" }"));
}

}  // namespace kernport
