// printf. The format is checked here and turned into C's, with one conversion for each component of a vector.
#include <algorithm>
#include <utility>

#include "translator/builtins/call.h"

namespace kernport::builtins {

using namespace ir;

namespace {

/// The text that `pointer` points to, if it is known.
std::optional<std::string> constant_text(const ExprPtr& pointer) {
  switch (pointer->op) {
    case Op::String: return std::string(pointer->name);
    case Op::Cast:
    case Op::Bitcast:
    case Op::AddressOf: return constant_text(pointer->args[0]);
    case Op::Variable: {
      const Variable& variable = *pointer->variable;
      if (variable.qualifiers.space != AddressSpace::Constant || !variable.initializer) return std::nullopt;
      return constant_text(variable.initializer);
    }
    case Op::Index: {
      const auto text = constant_text(pointer->args[0]);
      const auto start = int_value(pointer->args[1]);
      if (!text || !start || *start < 0 || std::cmp_greater(*start, text->size())) return std::nullopt;
      return text->substr(*start);
    }
    case Op::Construct: {
      std::string text;
      for (const ExprPtr& character : pointer->args) {
        if (character->type->size != 1 || !int_value(character)) return std::nullopt;
        text += static_cast<char>(character->bits);
      }
      return text;
    }
    default: return std::nullopt;
  }
}

class FormatTranslator {
 public:
  FormatTranslator(Call& call, std::string_view format) : call_(call), rest_(format) {}

  /// The arguments of C's printf.
  std::vector<ExprPtr> translate() {
    while (!rest_.empty()) {
      format_ += take(rest_.find('%'));
      if (rest_.starts_with("%%")) {
        format_ += take(2);
      } else if (!rest_.empty()) {
        conversion();
      }
    }
    args_.insert(args_.begin(), string_constant(format_));
    return std::move(args_);
  }

 private:
  static constexpr std::string_view kDigits = "0123456789";

  std::string_view take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_any(std::string_view characters) { return take(rest_.find_first_not_of(characters)); }

  [[noreturn]] void refuse(const std::string& problem) const {
    call_.refuse("has " + problem + " '" + std::string(start_.substr(0, start_.size() - rest_.size())) +
                 "' in its format");
  }

  ExprPtr next_argument() {
    if (++used_ >= call_.args.size()) refuse("no argument for");
    return call_.share("printed", call_.args[used_]);
  }

  /// A field width or a precision.
  std::string_view amount(std::vector<ExprPtr>& given) {
    if (!rest_.starts_with('*')) return take_any(kDigits);
    const std::string_view star = take(1);
    const ExprPtr value = next_argument();
    if (!value->type->is_int()) refuse("an argument of type " + to_string(value->type) + " for");
    given.push_back(cast(int_type(), value));
    return star;
  }

  void conversion() {
    start_ = rest_;
    std::vector<ExprPtr> amounts;
    std::string prefix(take(1));
    prefix += take_any("-+ #0");
    prefix += amount(amounts);
    if (rest_.starts_with('.')) {
      prefix += take(1);
      prefix += amount(amounts);
    }
    const bool is_vector = rest_.starts_with('v');
    take(is_vector ? 1 : 0);
    const std::string_view width = is_vector ? take_any(kDigits) : "";
    const std::string_view length = take_any("hlz");
    const std::string_view letter = take(1);
    const auto is_one_of = [&](std::string_view letters) {
      return !letter.empty() && letters.find(letter) != std::string_view::npos;
    };
    static constexpr std::string_view kLengths[] = {"", "hh", "h", "hl", "l", "ll", "z"};
    if (!is_one_of("diouxXaAeEfFgGcsp") || std::ranges::find(kLengths, length) == std::end(kLengths) ||
        (is_one_of("csp") && (is_vector || !length.empty())) || (is_vector && width.empty())) {
      refuse("the invalid conversion");
    }

    const ExprPtr value = next_argument();
    const TypePtr given = value->type->scalar();
    const bool is_number = given->is_int() || given->is_float() || given->is_bool();
    const bool fits = is_one_of("s")   ? given->is_pointer() && given->element->size == 1
                      : is_one_of("p") ? given->is_pointer() || given->is_int()
                                       : is_number;
    if (!fits || width != width_suffix(value->type->width())) {
      refuse("an argument of type " + to_string(value->type) + " for");
    }

    // Each value is converted to the type that the format names, so a mismatch cannot upset the later ones.
    TypePtr type = is_one_of("sp") ? (given->is_int() ? uint_type(64) : given) : int_type();
    if (is_one_of("aAeEfFgG")) {
      type = float_type(64);
    } else if (length == "l" || length == "ll" || length == "z") {
      type = int_type(64);
      prefix += 'l';
    } else if (length != "hl") {
      prefix += length;
    }
    for (size_t i = 0; i < value->type->width(); ++i) {
      format_ += (i == 0 ? "" : ",") + prefix + std::string(letter);
      args_.insert(args_.end(), amounts.begin(), amounts.end());
      args_.push_back(cast(type, part(value, i)));
    }
  }

  Call& call_;
  std::string_view rest_;
  std::string_view start_;  // the format from the present conversion on
  size_t used_ = 0;
  std::string format_;
  std::vector<ExprPtr> args_;
};

}  // namespace

void add_printf(Rules& rules) {
  rules.add("printf", [](Call& call) {
    const auto format = call.args.empty() ? std::nullopt : constant_text(call.args[0]);
    if (!format) call.refuse("needs a format that is known at compile time");
    return call.become("printf", FormatTranslator(call, format->substr(0, format->find('\0'))).translate());
  });
}

}  // namespace kernport::builtins
