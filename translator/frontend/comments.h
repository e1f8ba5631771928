#pragma once

#include <clang/Basic/SourceLocation.h>

#include <set>
#include <string>

namespace clang {
class ASTContext;
class RawComment;
}  // namespace clang

namespace kernport {

/// Hands out each comment of the source once, as lines that start with "//".
class Comments {
 public:
  explicit Comments(const clang::ASTContext& context) : context_(context) {}

  /// The comments after `start`, up to `end`.
  std::string between(clang::SourceLocation start, clang::SourceLocation end);
  /// The comments that follow `location` on its line.
  std::string trailing(clang::SourceLocation location);
  /// The comment that ends on the line above `location`.
  std::string above(clang::SourceLocation location);
  /// Hands out all comments anew: each instance of a template has the same ones.
  void start_again() { taken_.clear(); }

 private:
  /// The comments that overlap the offsets `start` to `end`.
  std::string take(clang::FileID file, unsigned start, unsigned end);

  const clang::ASTContext& context_;
  std::set<const clang::RawComment*> taken_;
};

}  // namespace kernport
