#include "rewriters/cuda/tokens.h"

#include <clang/Lex/Lexer.h>

namespace kernport::cuda {
namespace {

/// How many of the tokens of a directive, from its `#`, are not code.
size_t head_length(const RawToken* tokens, size_t count) {
  if (count < 4 || tokens[1].text != "define") return count;
  if (tokens[3].text != "(" || tokens[3].offset != tokens[2].end()) return 3;
  size_t last = 3;
  while (last + 1 < count && tokens[last].text != ")") ++last;
  return last + 1;
}

/// A token that follows a backslash and a line break starts at the backslash.
void drop_continuations(RawToken& token) {
  const size_t skipped = token.text.starts_with('\\') ? token.text.find_first_not_of("\\\r\n \t") : 0;
  if (skipped == std::string_view::npos) return;
  token.text.remove_prefix(skipped);
  token.offset += skipped;
}

}  // namespace

std::vector<RawToken> raw_tokens(const std::string& source) {
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = language.CPlusPlus17 = true;
  language.LineComment = language.RawStringLiterals = language.CUDA = true;
  clang::Lexer lexer({}, language, source.data(), source.data(), source.data() + source.size());

  std::vector<RawToken> tokens;
  std::optional<size_t> directive;
  clang::Token token;
  do {
    lexer.LexFromRawLexer(token);
    const bool ends_directive = directive && (token.isAtStartOfLine() || token.is(clang::tok::eof));
    if (ends_directive) {
      const size_t head = head_length(&tokens[*directive], tokens.size() - *directive);
      for (size_t i = 0; i < head; ++i) tokens[*directive + i].is_directive_head = true;
      directive.reset();
    }
    if (token.is(clang::tok::hash) && token.isAtStartOfLine()) directive = tokens.size();
    const size_t offset = lexer.getBufferLocation() - source.data() - token.getLength();
    drop_continuations(tokens.emplace_back(RawToken{std::string_view(source).substr(offset, token.getLength()), offset,
                                                    token.is(clang::tok::raw_identifier), false, ends_directive}));
  } while (token.isNot(clang::tok::eof));
  tokens.pop_back();
  return tokens;
}

bool defines_main(const std::string& source) {
  const std::vector<RawToken> tokens = raw_tokens(source);
  for (size_t i = 1; i + 1 < tokens.size(); ++i) {
    const bool has_result = tokens[i - 1].text == "int" || tokens[i - 1].text == "auto";
    if (has_result && tokens[i].text == "main" && tokens[i + 1].text == "(") return true;
  }
  return false;
}

std::vector<std::string> included_names(const std::string& source) {
  const std::vector<RawToken> tokens = raw_tokens(source);
  std::vector<std::string> names;
  for (size_t i = 1; i < tokens.size(); ++i) {
    if (!tokens[i].is_directive_head || tokens[i - 1].text != "include" || tokens[i].is_name) continue;
    const size_t start = tokens[i].offset + 1;
    names.push_back(source.substr(start, source.find_first_of("\">\n", start) - start));
  }
  return names;
}

}  // namespace kernport::cuda
