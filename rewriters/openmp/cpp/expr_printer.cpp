#include "rewriters/openmp/cpp/expr_printer.h"

#include <fmt/core.h>

#include <cmath>

namespace kernport::openmp {

using namespace ir;
using namespace printing;

namespace {

/// Whether C++ would leave an overflow of `expr` undefined. Two 16-bit numbers can overflow the int they are promoted
/// to.
bool may_overflow(const Expr& expr) {
  if (!expr.type->is_int() || expr.cannot_wrap) return false;
  if (expr.type->bits() < 32) return expr.op == Op::Multiply && expr.type->bits() == 16;
  return expr.type->is_signed &&
         (expr.op == Op::Add || expr.op == Op::Subtract || expr.op == Op::Multiply || expr.op == Op::Negate);
}

bool may_trap(const Expr& expr) {
  if ((expr.op != Op::Divide && expr.op != Op::Remainder) || !expr.type->is_int()) return false;
  const int64_t divisor = int_value(expr.args[1]).value_or(0);
  return divisor == 0 || divisor == -1;
}

std::string real_literal(double value, unsigned bits) {
  const bool is_double = bits == 64;
  if (!std::isfinite(value)) {
    return fmt::format("{}__builtin_{}{}({})", std::signbit(value) ? "-" : "", std::isnan(value) ? "nan" : "inf",
                       is_double ? "" : "f", std::isnan(value) ? "\"\"" : "");
  }
  return finite_literal(value, is_double);
}

}  // namespace

ExprPrinter::Text ExprPrinter::as(TypePtr type, const Text& operand) const {
  const std::string name = declarations_.type(type);
  if (name.find(' ') == std::string::npos) return {name + "(" + operand.text + ")", kPostfix};
  return {"(" + name + ")" + within(operand, kPrefix), kPrefix};
}

std::string ExprPrinter::literal(const Expr& constant) const {
  const TypePtr type = constant.type;
  if (type->is_bool()) return constant.bits != 0 ? "true" : "false";
  if (type->is_float())
    return type->bits() == 16 ? "f16(" + real_literal(constant.real, 64) + ")"
                              : real_literal(constant.real, type->bits());
  if (!type->is_int() || type->bits() < 32) return as(type, {std::to_string(constant.bits), kPostfix}).text;
  return integer_literal(constant);
}

ExprPrinter::Text ExprPrinter::constant(const Expr& expr) const {
  if (const Expr* named = declarations_.named_constant(expr)) {
    const Text name{declarations_.names.of(named), kPostfix};
    return named->type == expr.type ? name : as(expr.type, name);
  }
  std::string text = literal(expr);
  const int precedence = text[0] == '-' || text[0] == '(' ? kPrefix : kPostfix;
  return {std::move(text), precedence};
}

/// An operand that C++ will convert to the type of `other`.
ExprPrinter::Text ExprPrinter::beside(const ExprPtr& expr, const ExprPtr& other) const {
  if (!is_plain_int(expr) || other->op == Op::Constant || expr->bits >= 1 << 24) return print(expr);
  return print(cast(int_type(), expr));
}

ExprPrinter::Text ExprPrinter::place(const ExprPtr& expr) const {
  if (expr->op == Op::Variable) return {declarations_.names.of(expr->variable), kPostfix};
  const ExprPtr& whole = expr->args[0];
  const bool is_deref = whole->op == Op::Index && whole->args[0]->type->is_pointer() && int_value(whole->args[1]) == 0;
  if (expr->op == Op::Member && is_deref) {
    return {within(print(whole->args[0]), kPostfix) + "->" + declarations_.field(whole->type, expr->indices[0]),
            kPostfix};
  }
  const std::string base =
      within(is_place(*whole) && !whole->type->is_pointer() ? place(whole) : print(whole), kPostfix);
  if (expr->op == Op::Member) return {base + "." + declarations_.field(whole->type, expr->indices[0]), kPostfix};
  if (expr->op == Op::Swizzle) return {fmt::format("{}.s[{}]", base, expr->indices[0]), kPostfix};
  return {fmt::format("{}{}[{}]", base, whole->type->is_vector() ? ".s" : "", converted(expr->args[1])), kPostfix};
}

ExprPrinter::Text ExprPrinter::address(const ExprPtr& expr) const {
  const ExprPtr& target = expr->args[0];
  const bool is_sum = target->op == Op::Index && target->args[0]->type->is_pointer();
  const Text text = is_sum ? infix(Op::Add, print(target->args[0]), beside(target->args[1], target))
                           : Text{"&" + place(target).text, kPrefix};
  return is_read_only(place_qualifiers(*target)) == is_read_only(expr->type->pointee) ? text : as(expr->type, text);
}

ExprPrinter::Text ExprPrinter::conversion(const ExprPtr& expr) const {
  const ExprPtr& source = expr->args[0];
  const TypePtr type = expr->type;
  if (type->is_vector() && !source->type->is_vector()) return print(construct(type, std::vector(type->count, source)));
  if (type->is_int() && source->type->is_float()) {
    return {fmt::format("kp::to_integer<{}>({})", declarations_.type(type), value(source)), kPostfix};
  }
  if (type->is_pointer() != source->type->is_pointer() && !type->is_bool()) {
    const TypePtr address = (type->is_pointer() ? source->type : type)->is_signed ? int_type(64) : uint_type(64);
    return as(type, type == address || source->type == address ? print(source) : as(address, print(source)));
  }
  return declarations_.type(type) == declarations_.type(source->type) ? print(source) : as(type, print(source));
}

ExprPrinter::Text ExprPrinter::call(const ExprPtr& expr) const {
  const bool is_query = expr->name.starts_with("get_") && !expr->name.starts_with("get_image_");
  const std::string arguments = is_query && !expr->args.empty() ? converted(expr->args[0]) : list(expr->args);
  const Text text{fmt::format("{}{}({})", is_query ? "item." : "kp::", expr->name, arguments), kPostfix};
  const bool is_exact = expr->type->size >= 4 || expr->name.ends_with('>');
  return is_exact ? text : as(expr->type, text);
}

/// `expr` in unsigned arithmetic. One unsigned operand is enough to make an operator unsigned.
ExprPrinter::Text ExprPrinter::wrapping(const ExprPtr& expr, bool must_be_unsigned) const {
  const TypePtr type = uint_type(std::max(32U, expr->type->bits()));
  if (!may_overflow(*expr)) {
    if (!must_be_unsigned) return is_plain_int(expr) ? print(cast(int_type(), expr)) : print(expr);
    return is_plain_int(expr) ? print(cast(type, expr)) : as(type, print(expr));
  }
  if (expr->op == Op::Negate) return {"-" + within(wrapping(expr->args[0], true), kPostfix), kPrefix};
  return infix(expr->op, wrapping(expr->args[0], !may_overflow(*expr->args[1])), wrapping(expr->args[1], false));
}

ExprPrinter::Text ExprPrinter::operation(const ExprPtr& expr) const {
  if (may_overflow(*expr)) return as(expr->type, wrapping(expr, true));
  if (may_trap(*expr))
    return {fmt::format("kp::{}({})", expr->op == Op::Divide ? "divide" : "modulo", list(expr->args)), kPostfix};
  const ExprPtr& left = expr->args[0];
  Text text;
  if (expr->args.size() == 1) {
    text = {std::string(spelling(expr->op)) + within(print(left), kPostfix), kPrefix};
  } else {
    const bool shifts = expr->op == Op::ShiftLeft || expr->op == Op::ShiftRight;
    // C++ widens the right operand itself.
    const ExprPtr& right = expr->args[1];
    const bool is_widened = right->op == Op::Cast && right->type == int_type(64) &&
                            right->args[0]->type == int_type() && left->op != Op::Constant;
    text = infix(expr->op, shifts ? print(left) : beside(left, right),
                 is_widened ? print(right->args[0]) : beside(right, left));
  }
  return expr->type->size < 4 && !expr->type->is_bool() ? as(expr->type, text) : text;
}

ExprPrinter::Text ExprPrinter::print(const ExprPtr& expr) const {
  switch (expr->op) {
    case Op::Constant: return constant(*expr);
    case Op::String: return as(expr->type, {quoted(expr->name), kPostfix});
    case Op::Variable:
    case Op::Index:
    case Op::Member:
    case Op::Swizzle: {
      // Local memory belongs to one thread, so only other memory can change by itself.
      const Qualifiers memory = place_qualifiers(*expr);
      if (!memory.is_volatile || memory.space == AddressSpace::Local || expr->type->is_aggregate()) return place(expr);
      return {fmt::format("*({})&{}", declarations_.declarator(expr->type, "volatile*"), place(expr).text), kPrefix};
    }
    case Op::AddressOf: return address(expr);
    case Op::Construct: return {declarations_.type(expr->type) + initializer(expr), kPostfix};
    case Op::Cast: return conversion(expr);
    case Op::Bitcast:
      return {fmt::format("kp::bit_cast<{}>({})", declarations_.type(expr->type), value(expr->args[0])), kPostfix};
    case Op::Select:
      return {fmt::format("{} ? {} : {}", within(print(expr->args[0]), kComparison), within(print(expr->args[1]), kOr),
                          value(expr->args[2])),
              kConditional};
    case Op::Builtin: return call(expr);
    default: return operation(expr);
  }
}

std::string ExprPrinter::converted(const ExprPtr& expr) const {
  return is_plain_int(expr) && expr->bits < 1 << 24 ? value(cast(int_type(), expr)) : value(expr);
}

std::string ExprPrinter::initializer(const ExprPtr& expr) const {
  if (expr->op != Op::Construct) return converted(expr);
  std::string parts;
  for (const ExprPtr& part : expr->args) parts += (parts.empty() ? "" : ", ") + initializer(part);
  if (parts.empty()) return "{}";
  if (expr->type->is_union)
    return fmt::format("{{.{} = {}}}", declarations_.field(expr->type, expr->indices[0]), parts);
  return expr->type->is_vector() ? "{{" + parts + "}}" : "{" + parts + "}";
}

std::string ExprPrinter::list(const std::vector<ExprPtr>& exprs) const {
  std::string text;
  for (const ExprPtr& expr : exprs) text += (text.empty() ? "" : ", ") + value(expr);
  return text;
}

std::string ExprPrinter::assignment(const ExprPtr& target, const ExprPtr& value) const {
  const bool is_compound = value->op >= Op::Add && value->op <= Op::ShiftRight && same(value->args[0], target) &&
                           !may_overflow(*value) && !may_trap(*value) && !place_qualifiers(*target).is_volatile;
  if (!is_compound) return this->value(target) + " = " + converted(value);
  const bool steps = int_value(value->args[1]) == 1 && (value->op == Op::Add || value->op == Op::Subtract);
  if (steps) return fmt::format("{0}{0}{1}", spelling(value->op), this->value(target));
  return fmt::format("{} {}= {}", this->value(target), spelling(value->op), converted(value->args[1]));
}

}  // namespace kernport::openmp
