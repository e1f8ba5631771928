#include "translator/frontend/comments.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/JSON.h>

namespace kernport {
namespace {

std::string as_line_comments(std::string text) {
  if (!llvm::json::isUTF8(text)) text = llvm::json::fixUTF8(text);
  std::string result;
  llvm::StringRef rest = llvm::StringRef(text).trim();
  while (!rest.empty()) {
    const llvm::StringRef line = rest.take_until([](char c) { return c == '\n' || c == '\r'; });
    rest = rest.drop_front(line.size());
    if (!rest.consume_front("\r\n")) rest = rest.substr(1);
    // A backslash at the end, or its trigraph, would make the next line of code part of the comment.
    llvm::StringRef kept = line.rtrim("\\ \t\v\f");
    while (kept.consume_back("?\?/")) kept = kept.rtrim("\\ \t\v\f");
    result += kept.empty() ? "//\n" : "// " + kept.str() + "\n";
  }
  return result;
}

}  // namespace

std::string Comments::take(clang::FileID file, unsigned start, unsigned end) {
  const auto* comments = context_.Comments.getCommentsInFile(file);
  if (comments == nullptr) return {};
  const clang::SourceManager& sources = context_.getSourceManager();
  auto next = comments->lower_bound(start);
  if (next != comments->begin() && sources.getFileOffset(std::prev(next)->second->getEndLoc()) > start) --next;
  std::string text;
  for (; next != comments->end() && next->first < end; ++next) {
    if (!taken_.insert(next->second).second) continue;
    text += as_line_comments(next->second->getFormattedText(sources, context_.getDiagnostics()));
  }
  return text;
}

std::string Comments::between(clang::SourceLocation start, clang::SourceLocation end) {
  const clang::SourceManager& sources = context_.getSourceManager();
  const auto [file, first] = sources.getDecomposedExpansionLoc(start);
  const auto [end_file, last] = sources.getDecomposedExpansionLoc(end);
  return file == end_file ? take(file, first, last) : "";
}

std::string Comments::trailing(clang::SourceLocation location) {
  const clang::SourceManager& sources = context_.getSourceManager();
  const auto [file, offset] = sources.getDecomposedExpansionLoc(location);
  return take(file, offset, sources.getBufferData(file).find('\n', offset));
}

std::string Comments::above(clang::SourceLocation location) {
  const clang::SourceManager& sources = context_.getSourceManager();
  const auto [file, offset] = sources.getDecomposedExpansionLoc(location);
  const size_t end_of_text = sources.getBufferData(file).take_front(offset).rtrim().size();
  return end_of_text == 0 ? "" : take(file, end_of_text - 1, offset);
}

}  // namespace kernport
