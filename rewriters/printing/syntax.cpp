#include "rewriters/printing/syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace kernport::printing {

using namespace ir;

namespace {

int precedence_of(Op op) {
  switch (op) {
    case Op::Or: return kOr;
    case Op::And: return kAnd;
    case Op::ShiftLeft:
    case Op::ShiftRight: return kShift;
    case Op::Add:
    case Op::Subtract: return kSum;
    case Op::Multiply:
    case Op::Divide:
    case Op::Remainder: return kProduct;
    default: return is_comparison(op) ? kComparison : kBitwise;
  }
}

}  // namespace

std::string within(const Text& operand, int precedence) {
  return operand.precedence >= precedence ? operand.text : "(" + operand.text + ")";
}

Text infix(Op op, const Text& left, const Text& right) {
  const int own = precedence_of(op);
  // Brackets go where compilers ask for them too: around all but arithmetic within shifts, bit operations and `||`.
  const int operands = own == kShift || own == kBitwise ? kPrefix
                       : own == kOr                     ? kBitwise
                       : own == kComparison             ? kShift
                                                        : own;
  const int for_left = own == kOr && left.precedence == kOr ? kOr : operands;
  return {fmt::format("{} {} {}", within(left, for_left), spelling(op), within(right, std::max(operands, own + 1))),
          own};
}

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '\n') {
      result += "\\n";
    } else if (c == '"' || c == '\\' || c == '?') {
      result += {'\\', c};
    } else {
      result += c >= ' ' && c <= '~' ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
  }
  return result + "\"";
}

std::string finite_literal(double value, bool is_double) {
  std::string text = is_double ? fmt::format("{}", value) : fmt::format("{}", static_cast<float>(value));
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return is_double ? text : text + "f";
}

std::string integer_literal(const Expr& constant) {
  const TypePtr type = constant.type;
  const char* width = type->bits() == 64 ? "l" : "";
  const auto pattern = static_cast<uint64_t>(constant.bits);
  if (!type->is_signed) return fmt::format(fmt::runtime(pattern >= 1U << 24 ? "{:#x}u{}" : "{}u{}"), pattern, width);
  const bool is_lowest = pattern == ~uint64_t{0} << (type->bits() - 1);
  return is_lowest ? fmt::format("({}{} - 1)", constant.bits + 1, width) : fmt::format("{}{}", constant.bits, width);
}

bool is_plain_int(const ExprPtr& expr) {
  return expr->op == Op::Constant && expr->type->is_int() && expr->bits >= 0 &&
         expr->bits <= std::numeric_limits<int32_t>::max();
}

}  // namespace kernport::printing
