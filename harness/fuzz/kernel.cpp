#include "harness/fuzz/kernel.h"

#include <cctype>
#include <ranges>
#include <sstream>

namespace kernport::harness::fuzz {
namespace {

bool mentions(const std::string& text, const std::string& name) {
  const auto continues_name = [&](size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
    if (!continues_name(at - 1) && !continues_name(at + name.size())) return true;
  }
  return false;
}

std::string lines_of(const Block& block) {
  std::string text;
  for (const Statement& statement : std::views::reverse(block)) {
    if (statement.role == Statement::Role::Declaration && !mentions(text, statement.name)) continue;
    text.insert(0, statement.open + '\n' + lines_of(statement.body) + statement.close + '\n');
  }
  return text;
}

}  // namespace

std::string print(const Kernel& kernel) {
  std::istringstream lines(lines_of(kernel.code));
  std::string text;
  size_t depth = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.empty()) continue;
    std::erase_if(line, [](char c) { return c == kValueStart || c == kValueEnd; });
    if (line.starts_with('}')) --depth;
    text += std::string(2 * depth, ' ') + line + '\n';
    if (line.ends_with('{')) ++depth;
  }
  return text;
}

}  // namespace kernport::harness::fuzz
