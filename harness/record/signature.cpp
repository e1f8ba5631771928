#include "harness/record/signature.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace kernport::harness {
namespace {

using Tokens = std::vector<std::string>;

bool is_word_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }
bool is_word(const std::string& token) { return is_word_character(token.front()); }
bool has(const Tokens& tokens, const char* token) { return std::ranges::find(tokens, token) != tokens.end(); }
int nesting(const std::string& token) {
  return token == "(" || token == "{" ? 1 : token == ")" || token == "}" ? -1 : 0;
}

/// Words and single marks, without directives and literals in quotes.
Tokens tokenize(std::string_view text) {
  Tokens tokens;
  for (size_t start = 0; start < text.size();) {
    const char first = text[start];
    size_t end = start + 1;
    if (first == '#') {
      end = std::min(text.find('\n', start), text.size());
    } else if (first == '"' || first == '\'') {
      while (end < text.size() && text[end] != first) end += text[end] == '\\' ? 2 : 1;
      ++end;
    } else if (std::isspace(static_cast<unsigned char>(first)) == 0) {
      while (is_word_character(first) && end < text.size() && is_word_character(text[end])) ++end;
      tokens.emplace_back(text.substr(start, end - start));
    }
    start = end;
  }
  return tokens;
}

/// The mark that closes the one at `open`, or `end`.
Tokens::const_iterator closing(Tokens::const_iterator open, Tokens::const_iterator end) {
  for (int depth = 0; open != end; ++open) {
    depth += nesting(*open);
    if (depth == 0) break;
  }
  return open;
}

std::vector<Tokens> split(const Tokens& tokens, const char* separator) {
  std::vector<Tokens> parts(1);
  int depth = 0;
  for (const std::string& token : tokens) {
    depth += nesting(token);
    if (depth == 0 && token == separator) {
      parts.emplace_back();
    } else {
      parts.back().push_back(token);
    }
  }
  std::erase(parts, Tokens());
  return parts;
}

Tokens without_attributes(const Tokens& tokens) {
  Tokens kept;
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (token->starts_with("__attribute")) {
      token = closing(token + 1, tokens.end());
      if (token == tokens.end()) break;
    } else {
      kept.push_back(*token);
    }
  }
  return kept;
}

bool is_qualifier(const std::string& word) {
  static const std::set<std::string> qualifiers = {"const",    "volatile", "restrict", "restrict__", "global",
                                                   "constant", "local",    "private",  "typedef"};
  return qualifiers.contains(word.starts_with("__") ? word.substr(2) : word);
}

}  // namespace

Declarations::Declarations(std::string_view text) {
  Tokens statement;
  int depth = 0;
  for (const std::string& token : tokenize(text)) {
    depth += nesting(token);
    if (depth != 0 || token != ";") statement.push_back(token);
    if (depth != 0 || (token != ";" && token != "}")) continue;
    const Tokens plain = without_attributes(statement);
    const auto body = std::ranges::find(plain, "{");
    const bool is_function = body != plain.begin() && body != plain.end() && body[-1] == ")";
    if (token == "}" && !is_function) continue;
    read_statement(statement);
    statement.clear();
  }
}

std::vector<Parameter> Declarations::parameters_of(const std::string& kernel) const {
  const auto function = functions_.find(kernel);
  return function == functions_.end() ? std::vector<Parameter>() : function->second;
}

void Declarations::read_statement(const Tokens& tokens) {
  const Tokens plain = without_attributes(tokens);
  const auto body = std::ranges::find(plain, "{");
  const auto open = std::find(plain.begin(), body, "(");
  if (open != body) {
    if (open == plain.begin()) return;
    std::vector<Parameter>& parameters = functions_[open[-1]] = {};
    for (const Tokens& part : split({open + 1, closing(open, plain.end())}, ",")) {
      const std::vector<Parameter> declared = read_declaration(part);
      parameters.push_back(declared.empty() ? Parameter() : declared.front());
    }
    return;
  }
  if (plain.size() != tokens.size()) return;  // an attribute may change the layout

  Tokens declaration = plain;
  if (body != plain.end()) {
    const auto keyword = std::find(plain.begin(), body, "struct");
    const auto close = closing(body, plain.end());
    if (keyword == body || close == plain.end()) return;
    const std::string tag = keyword + 1 != body ? keyword[1] : close + 1 != plain.end() ? close[1] : "";
    aliases_["struct " + tag] = read_struct({body + 1, close}, tag);
    declaration = {"struct", tag};
    declaration.insert(declaration.end(), close + 1, plain.end());
  }
  if (!has(plain, "typedef")) return;
  for (const Parameter& alias : read_declaration(declaration))
    aliases_[alias.name] = alias.is_pointer ? "" : alias.type;
}

std::string Declarations::read_struct(const Tokens& body, const std::string& name) {
  StructDefinition definition{name};
  std::vector<std::pair<std::string, DataType>> members;
  for (const Tokens& line : split(body, ";")) {
    const std::vector<Parameter> declared = read_declaration(line);
    if (declared.empty()) return "";
    for (const Parameter& member : declared) {
      const std::optional<DataType> type = types_.find(member.type);
      if (!type || member.is_pointer) return "";
      members.emplace_back(member.name, *type);
      definition.members.push_back(member);
    }
  }
  if (members.empty() || types_.find(name) || name == "local" || name == "bytes") return "";
  types_.define_struct(name, members);
  structs_.push_back(std::move(definition));
  return name;
}

std::vector<Parameter> Declarations::read_declaration(const Tokens& tokens) const {
  if (has(tokens, "{") || has(tokens, "(")) return {};
  std::vector<Parameter> declared;
  std::string type;
  for (const Tokens& part : split(tokens, ",")) {
    const auto bracket = std::ranges::find(part, "[");
    Tokens words;
    std::copy_if(part.begin(), bracket, std::back_inserter(words),
                 [](const std::string& token) { return is_word(token) && !is_qualifier(token); });
    if (words.empty()) return {};
    const std::string name = words.back();
    words.pop_back();
    if (declared.empty()) type = type_of(words);
    Parameter parameter{name, type, has(part, "*"), has(part, "local") || has(part, "__local")};
    for (auto token = bracket; token != part.end(); ++token) parameter.type += *token;
    declared.push_back(std::move(parameter));
  }
  return declared;
}

std::string Declarations::type_of(const Tokens& words) const {
  if (words.empty()) return "";
  const auto alias = aliases_.find(words.front() == "struct" ? "struct " + words.back() : words.front());
  if (alias != aliases_.end()) return alias->second;
  const std::string sign = has(words, "unsigned") ? "u" : "";
  for (const char* integer : {"char", "short", "long", "int"}) {
    if (has(words, integer)) return sign + integer;
  }
  if (has(words, "unsigned") || has(words, "signed")) return sign + "int";
  const std::string name = words.front().starts_with("atomic_") ? words.front().substr(sizeof "atomic") : words.front();
  return types_.find(name) ? name : "";
}

}  // namespace kernport::harness
