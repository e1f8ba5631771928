#include "rewriters/cuda/launches.h"

#include <algorithm>
#include <optional>
#include <span>

#include "rewriters/cuda/tokens.h"

namespace kernport::cuda {
namespace {

using Tokens = std::span<const RawToken>;

bool is_any(const RawToken& token, std::initializer_list<std::string_view> texts) {
  return std::ranges::count(texts, token.text) != 0;
}

/// Walks back over the expression that ends before a `<<<`.
class CalleeScanner {
 public:
  CalleeScanner(Tokens tokens, size_t end) : tokens_(tokens), at_(end) {}

  /// The index of its first token.
  std::optional<size_t> scan() {
    for (;;) {
      if (!skip_operand()) return std::nullopt;
      if (last_is({"template"})) --at_;
      if (!last_is({"::", ".", "->", "##"})) return at_;
      --at_;
      if (tokens_[at_].text == "::" && !last_is_name() && !last_is({">", ">>", ">>>"})) return at_;
    }
  }

 private:
  const RawToken* last() const {
    return at_ == 0 || tokens_[at_ - 1].is_directive_head || tokens_[at_].follows_directive ? nullptr
                                                                                            : &tokens_[at_ - 1];
  }

  bool last_is(std::initializer_list<std::string_view> texts) const {
    return last() != nullptr && is_any(*last(), texts);
  }

  bool last_is_name() const {
    return last() != nullptr && last()->is_name &&
           !last_is({"if", "else", "for", "while", "do", "switch", "return", "constexpr", "operator"});
  }

  /// A name or a parenthesis, with the template arguments, subscripts and calls that follow it.
  bool skip_operand() {
    while (last_is({")", "]", ">", ">>", ">>>"})) {
      const bool is_parenthesis = last_is({")"});
      if (!skip_brackets()) return false;
      // In `if (ready) (*kernel)<<<...>>>` the first parenthesis is not part of it.
      if (is_parenthesis && !last_is_name() && !last_is({"]", ">", ">>", ">>>"})) return true;
    }
    const bool is_pasted = last() != nullptr && at_ >= 2 && tokens_[at_ - 2].text == "##";
    if (!last_is_name() && !is_pasted) return false;
    --at_;
    return true;
  }

  bool skip_brackets() {
    int brackets = 0;
    int angles = 0;
    do {
      if (last() == nullptr) return false;
      if (last_is({")", "]", "}"})) ++brackets;
      if (last_is({"(", "[", "{"})) --brackets;
      if (brackets == 0 && last_is({">", ">>", ">>>"})) angles += static_cast<int>(last()->text.size());
      // A template's arguments follow its name; any other `<` compares.
      if (brackets == 0 && last_is({"<"}) && at_ >= 2 && tokens_[at_ - 2].is_name) --angles;
      --at_;
    } while (brackets > 0 || angles > 0);
    return true;
  }

  Tokens tokens_;
  size_t at_;
};

/// The offset of the `>>>` that closes the `<<<` at `open`.
std::optional<size_t> find_close(Tokens tokens, size_t open) {
  int brackets = 0;
  for (size_t i = open + 1; i < tokens.size() && brackets >= 0; ++i) {
    if (is_any(tokens[i], {"(", "[", "{"})) ++brackets;
    if (is_any(tokens[i], {")", "]", "}"})) --brackets;
    if (brackets != 0 || tokens[i].text != ">>>") continue;
    // In `size<T>>>>` the last three close the launch.
    while (i + 1 < tokens.size() && is_any(tokens[i + 1], {">", ">>", ">>>"}) &&
           tokens[i + 1].offset == tokens[i].end())
      ++i;
    return tokens[i].end() - 3;
  }
  return std::nullopt;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace

std::string rewrite_launches(const std::string& source) {
  const std::vector<RawToken> tokens = raw_tokens(source);
  const auto between = [&](size_t from, size_t to) { return std::string_view(source).substr(from, to - from); };
  std::string result;
  size_t copied = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].text != "<<<" || tokens[i].is_directive_head) continue;
    const std::optional<size_t> callee = CalleeScanner(tokens, i).scan();
    const std::optional<size_t> close = find_close(tokens, i);
    // A macro that is only `<<<...>>>` has been expanded where it is used.
    if (!callee || !close || tokens[*callee].offset < copied) continue;
    result += between(copied, tokens[*callee].offset);
    result += "KERNPORT_LAUNCH(" + std::string(trimmed(between(tokens[i].end(), *close))) + ") ";
    result += trimmed(between(tokens[*callee].offset, tokens[i].offset));
    copied = *close + 3;
  }
  return result + source.substr(copied);
}

}  // namespace kernport::cuda
