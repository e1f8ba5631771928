#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace kernport {

/// A place in the user's source. Line 0 means that the translator made the code up.
struct Location {
  std::string_view file;  // from intern()
  unsigned line = 0;
  unsigned column = 0;

  auto operator<=>(const Location&) const = default;
};

/// A copy of `text` that lives as long as the process.
std::string_view intern(std::string_view text);

/// "file:line:column"
std::string to_string(const Location& location);

/// The input is wrong or not supported. `what()` is the whole message, in Clang's style.
class SourceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  SourceError(const Location& location, const std::string& reason);
};

/// Code uses a function or variable that none of the given units defines.
class UndefinedSymbolError : public SourceError {
 public:
  using SourceError::SourceError;
};

/// A fault in Kernport itself.
class InternalError : public std::logic_error {
 public:
  explicit InternalError(const std::string& reason) : std::logic_error("internal error: " + reason) {}
};

}  // namespace kernport
