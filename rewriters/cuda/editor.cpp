#include "rewriters/cuda/editor.h"

#include <clang/Lex/Preprocessor.h>

namespace kernport::cuda {

using clang::CharSourceRange;
using clang::SourceLocation;

Editor::Editor(clang::Preprocessor& preprocessor)
    : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()) {
  preprocessor.setTokenWatcher([this](const clang::Token& token) {
    if (token.isAnnotation() || !token.getLocation().isMacroID() || !is_users(token.getLocation())) return;
    tokens_of_use_[use_of(token.getLocation())].push_back(token);
  });
}

Editor::~Editor() { preprocessor_.setTokenWatcher(nullptr); }

SourceLocation Editor::use_of(SourceLocation token) const { return sources_.getExpansionLoc(token); }

bool Editor::is_users(SourceLocation location) const {
  return location.isValid() && !sources_.isInSystemHeader(use_of(location)) &&
         sources_.getFileEntryRefForID(sources_.getFileID(use_of(location)));
}

Location Editor::place_of(SourceLocation location) const {
  const clang::PresumedLoc place = sources_.getPresumedLoc(use_of(location));
  return {intern(place.getFilename()), place.getLine(), place.getColumn()};
}

SourceLocation Editor::token_after(SourceLocation token) const {
  if (token.isFileID()) return clang::Lexer::findNextToken(token, sources_, preprocessor_.getLangOpts())->getLocation();
  const std::vector<clang::Token>& tokens = tokens_of_use_.at(use_of(token));
  const auto next = std::ranges::find(tokens, token, &clang::Token::getLocation) + 1;
  return next < tokens.end() ? next->getLocation() : token_after(sources_.getExpansionRange(token).getEnd());
}

void Editor::edit_file(CharSourceRange range, const std::string& text) {
  range = clang::Lexer::getAsCharRange(range, sources_, preprocessor_.getLangOpts());
  const auto [file, begin] = sources_.getDecomposedLoc(range.getBegin());
  const auto [last_file, end] = sources_.getDecomposedLoc(range.getEnd());
  if (file != last_file)
    throw SourceError(place_of(range.getBegin()), "device code starts here and ends in another file");
  edits_[std::filesystem::canonical(sources_.getFileEntryRefForID(file)->getName().str())].insert(
      {begin, end - begin, text});
}

void Editor::replace(clang::SourceRange range, const std::string& text) {
  if (range.getBegin().isFileID() && range.getEnd().isFileID())
    return edit_file(CharSourceRange::getTokenRange(range), text);
  if (use_of(range.getBegin()) != use_of(range.getEnd())) {
    throw SourceError(place_of(range.getBegin()), "device code cannot start and end in different macros");
  }
  expand_macro_at(range.getBegin());
  token_edits_[range.getBegin()].replacement = text;
  token_edits_[range.getBegin()].replaced_up_to = range.getEnd();
}

void Editor::insert_before(SourceLocation token, const std::string& text) {
  if (token.isFileID()) return edit_file(CharSourceRange::getCharRange(token, token), text);
  expand_macro_at(token);
  token_edits_[token].before = text;
}

void Editor::insert_after(SourceLocation token, const std::string& text) {
  if (token.isFileID()) return insert_before(preprocessor_.getLocForEndOfToken(token), text);
  expand_macro_at(token);
  token_edits_[token].after = text;
}

void Editor::expand_macro_at(SourceLocation token) { uses_to_expand_.insert(use_of(token)); }

/// Names such as __global__ and NULL mean something else to the host's compiler, so they are not expanded.
SourceLocation Editor::system_name_at(SourceLocation token) const {
  SourceLocation name;
  while (token.isMacroID()) {
    if (sources_.isMacroArgExpansion(token)) {
      token = sources_.getImmediateSpellingLoc(token);
      continue;
    }
    if (!sources_.isInSystemMacro(token)) break;
    const CharSourceRange use = sources_.getImmediateExpansionRange(token);
    token = use.getBegin();
    if (use.getBegin() == use.getEnd()) name = token;
  }
  return name;
}

std::string Editor::expansion_text(const std::vector<clang::Token>& tokens) const {
  std::string text;
  SourceLocation skip_up_to;
  SourceLocation previous_name;
  for (const clang::Token& token : tokens) {
    const auto found = token_edits_.find(token.getLocation());
    const TokenEdit edit = found == token_edits_.end() ? TokenEdit{} : found->second;
    const SourceLocation name = system_name_at(token.getLocation());
    if (skip_up_to.isInvalid() && (name.isInvalid() || name != previous_name)) {
      llvm::SmallString<64> buffer;
      const llvm::StringRef spelling =
          preprocessor_.getSpelling(sources_.getSpellingLoc(name.isValid() ? name : token.getLocation()), buffer);
      skip_up_to = edit.replaced_up_to;
      const bool is_tight = text.empty() || text.ends_with('(') ||
                            token.isOneOf(clang::tok::comma, clang::tok::semi, clang::tok::r_paren);
      text += (is_tight ? "" : " ") + edit.before + (skip_up_to.isValid() ? edit.replacement : spelling.str());
    }
    if (skip_up_to == token.getLocation()) skip_up_to = {};
    if (skip_up_to.isInvalid()) text += edit.after;
    previous_name = name;
  }
  return text;
}

Edits Editor::finish() {
  for (const SourceLocation use : uses_to_expand_) {
    const std::vector<clang::Token>& tokens = tokens_of_use_.at(use);
    edit_file(CharSourceRange::getTokenRange(use, sources_.getExpansionRange(tokens.back().getLocation()).getEnd()),
              expansion_text(tokens));
  }
  for (unsigned i = 0; i < sources_.local_sloc_entry_size(); ++i) {
    const clang::SrcMgr::SLocEntry& entry = sources_.getLocalSLocEntry(i);
    if (!entry.isFile() || clang::SrcMgr::isSystem(entry.getFile().getFileCharacteristic())) continue;
    if (const auto file = entry.getFile().getContentCache().OrigEntry)
      edits_[std::filesystem::canonical(file->getName().str())];
  }
  return std::move(edits_);
}

}  // namespace kernport::cuda
