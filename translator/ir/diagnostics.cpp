#include "translator/ir/diagnostics.h"

#include <fmt/core.h>

#include <mutex>
#include <set>

namespace kernport {

std::string_view intern(std::string_view text) {
  static std::mutex mutex;
  static std::set<std::string, std::less<>> texts;
  const std::scoped_lock lock(mutex);
  const auto found = texts.find(text);
  return found != texts.end() ? *found : *texts.emplace(text).first;
}

std::string to_string(const Location& location) {
  return fmt::format("{}:{}:{}", location.file, location.line, location.column);
}

SourceError::SourceError(const Location& location, const std::string& reason)
    : std::runtime_error(fmt::format("{}: error: {}", to_string(location), reason)) {}

}  // namespace kernport
