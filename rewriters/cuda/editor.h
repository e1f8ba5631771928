// Edits by Clang's locations. Where one falls inside a macro's body, that use of the macro is written out in full.
#pragma once

#include <clang/Lex/Token.h>

#include <vector>

#include "rewriters/cuda/edits.h"
#include "translator/ir/diagnostics.h"

namespace clang {
class Preprocessor;
class SourceManager;
}  // namespace clang

namespace kernport::cuda {

class Editor {
 public:
  /// Watches the tokens, so it must be made before the parse.
  explicit Editor(clang::Preprocessor& preprocessor);
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  ~Editor();

  bool is_users(clang::SourceLocation location) const;
  Location place_of(clang::SourceLocation location) const;
  clang::SourceLocation token_after(clang::SourceLocation token) const;

  /// From the first token of `range` to the end of its last.
  void replace(clang::SourceRange range, const std::string& text);
  void insert_before(clang::SourceLocation token, const std::string& text);
  void insert_after(clang::SourceLocation token, const std::string& text);
  void expand_macro_at(clang::SourceLocation token);

  /// Has an entry for every file of the user's that was read.
  Edits finish();

 private:
  struct TokenEdit {
    std::string before;
    std::string after;
    std::string replacement;
    clang::SourceLocation replaced_up_to;
  };

  void edit_file(clang::CharSourceRange range, const std::string& text);
  clang::SourceLocation use_of(clang::SourceLocation token) const;
  std::string expansion_text(const std::vector<clang::Token>& tokens) const;
  clang::SourceLocation system_name_at(clang::SourceLocation token) const;

  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  std::map<clang::SourceLocation, std::vector<clang::Token>> tokens_of_use_;
  std::set<clang::SourceLocation> uses_to_expand_;
  std::map<clang::SourceLocation, TokenEdit> token_edits_;
  Edits edits_;
};

}  // namespace kernport::cuda
