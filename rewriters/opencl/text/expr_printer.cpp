#include "rewriters/opencl/text/expr_printer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "rewriters/opencl/tidy.h"
#include "translator/ir/walk.h"

namespace kernport::opencl {

using namespace ir;
using namespace printing;

namespace {

bool is_pointer_sum(const ExprPtr& expr) {
  return expr->op == Op::AddressOf && expr->args[0]->op == Op::Index && expr->args[0]->args[0]->type->is_pointer();
}

/// Whether C makes the conversion `expr` by itself in an assignment, with the IR's meaning.
bool is_implicit(const Expr& expr) {
  if (expr.op != Op::Cast) return false;
  const TypePtr from = expr.args[0]->type;
  const TypePtr to = expr.type;
  if (!to->is_pointer())
    return to->is_float() ? !from->is_pointer() : to->is_int() && (from->is_int() || from->is_bool());
  return from->is_pointer() && from->element == to->element && !to->element->is_array() &&
         from->pointee.space == to->pointee.space && (to->pointee.is_const || !from->pointee.is_const) &&
         (to->pointee.is_volatile || !from->pointee.is_volatile);
}

template <class Spell>
std::string joined(const std::vector<ExprPtr>& exprs, const Spell& spell) {
  std::string text;
  for (size_t i = 0; i < exprs.size(); ++i) text += (i == 0 ? "" : ", ") + spell(i);
  return text;
}

}  // namespace

ExprPrinter::ExprPrinter(const Declarations& declarations, const Block& code) : declarations_(declarations) {
  visit_exprs(code, [&](const ExprPtr& expr) {
    if (expr->op == Op::Index && int_value(expr->args[1]) != 0 && expr->args[0]->variable)
      indexed_.insert(expr->args[0]->variable);
  });
}

bool ExprPrinter::is_deref(const ExprPtr& expr) const {
  return expr->op == Op::Index && expr->args[0]->type->is_pointer() && int_value(expr->args[1]) == 0 &&
         !indexed_.contains(expr->args[0]->variable);
}

Text ExprPrinter::as(TypePtr type, const Text& operand) const {
  return {"(" + declarations_.type(type) + ")" + within(operand, kPrefix), kPrefix};
}

Text ExprPrinter::literal(const Expr& constant) {
  const TypePtr type = constant.type;
  std::string text;
  if (type->is_bool()) {
    text = constant.bits != 0 ? "true" : "false";
  } else if (type->is_pointer()) {
    text = "0";
  } else if (type->is_int()) {
    text = type->size >= 4 ? integer_literal(constant) : fmt::format("({}){}", to_string(type), constant.bits);
  } else if (std::isfinite(constant.real)) {
    text = finite_literal(constant.real, type->bits() == 64);
  } else {
    text = fmt::format("{}{}{}", type->bits() == 64 ? "(double)" : "", std::signbit(constant.real) ? "-" : "",
                       std::isnan(constant.real) ? "NAN" : "INFINITY");
  }
  return {text, text[0] == '-' || text[0] == '(' ? kPrefix : kPostfix};
}

Text ExprPrinter::constant(const Expr& expr) const {
  const Expr* named = declarations_.named_constant(expr);
  if (named == nullptr) return expr.type->is_pointer() ? as(expr.type, literal(expr)) : literal(expr);
  const Text name{declarations_.names.of(named), kPostfix};
  return named->type == expr.type ? name : as(expr.type, name);
}

/// An operand that C will convert to the type of `other`.
Text ExprPrinter::beside(const ExprPtr& expr, const ExprPtr& other) const {
  return other->op == Op::Constant ? print(expr) : untyped(expr);
}

Text ExprPrinter::untyped(const ExprPtr& expr) const {
  if (expr->type->is_pointer() && is_zero(expr)) return literal(*expr);
  return print(is_plain_int(expr) && expr->bits < 1 << 24 ? cast(int_type(), expr) : expr);
}

Text ExprPrinter::place(const ExprPtr& expr) const {
  if (expr->op == Op::Variable) return {declarations_.names.of(expr->variable), kPostfix};
  const ExprPtr& whole = expr->args[0];
  if (is_deref(expr)) return {"*" + within(print(whole), kPrefix), kPrefix};
  if (expr->op == Op::Index)
    return {fmt::format("{}[{}]", within(print(whole), kPostfix), untyped(expr->args[1]).text), kPostfix};
  if (expr->op == Op::Swizzle) return {within(print(whole), kPostfix) + "." + "xyzw"[expr->indices[0]], kPostfix};
  const std::string object =
      is_deref(whole) ? within(print(whole->args[0]), kPostfix) + "->" : within(print(whole), kPostfix) + ".";
  return {object + declarations_.field(whole->type, expr->indices[0]), kPostfix};
}

Text ExprPrinter::address(const ExprPtr& place) const {
  if (place->op == Op::Swizzle) {  // a component has no address of its own
    const Text first = as(pointer_type(place->type, place_qualifiers(*place)), print(address_of(place->args[0])));
    return infix(Op::Add, first, {std::to_string(place->indices[0]), kPostfix});
  }
  if (place->op != Op::Index) return {"&" + within(print(place), kPrefix), kPrefix};
  const ExprPtr& base = place->args[0];
  const ExprPtr& position = place->args[1];
  if (int_value(position) == 0) return print(base);
  if (base->type->is_array()) return {"&" + print(place).text, kPrefix};
  const bool goes_back = position->op == Op::Negate && position->type == int_type(64);
  return infix(goes_back ? Op::Subtract : Op::Add, print(base), untyped(goes_back ? position->args[0] : position));
}

Text ExprPrinter::aggregate(const ExprPtr& expr) const {
  const std::string type = "(" + declarations_.type(expr->type) + ")";
  if (!expr->type->is_vector()) return {type + initializer(expr), kPrefix};
  std::vector<ExprPtr> parts = expr->args;
  parts.resize(parts.empty() ? 1 : expr->type->count, zero(expr->type->element));
  return {type + "(" + joined(parts, [&](size_t i) { return value(parts[i]); }) + ")", kConditional};
}

Text ExprPrinter::conversion(const ExprPtr& expr) const {
  const ExprPtr& source = expr->args[0];
  const TypePtr type = expr->type;
  if (type->is_bool()) return print(binary(Op::NotEqual, source, zero(source->type)));
  if (type->is_int() && source->type->is_float()) {  // CUDA saturates, at 32 bits or more
    const TypePtr wide = type->size >= 4 ? type : type->is_signed ? int_type() : uint_type();
    const Text text{fmt::format("convert_{}_sat({})", to_string(wide), value(source)), kPostfix};
    return wide == type ? text : as(type, text);
  }
  if (type == int_type() && (is_comparison(source->op) || source->op >= Op::Not)) return print(source);
  return as(type, print(source));
}

Text ExprPrinter::operation(const ExprPtr& expr) const {
  const ExprPtr& left = expr->args[0];
  Text text;
  if (expr->args.size() == 1) {
    text = {std::string(spelling(expr->op)) + within(print(left), kPostfix), kPrefix};
  } else {
    const bool shifts = expr->op == Op::ShiftLeft || expr->op == Op::ShiftRight;
    const ExprPtr& right = expr->args[1];
    text = shifts ? infix(expr->op, print(left), is_implicit(*right) ? print(right->args[0]) : untyped(right))
                  : infix(expr->op, beside(left, right), beside(right, left));
  }
  return expr->type->size < 4 && !expr->type->is_bool() ? as(expr->type, text) : text;
}

std::string ExprPrinter::call(std::string_view name, const std::vector<ExprPtr>& args) const {
  if (name.starts_with(kHasEffects)) name.remove_prefix(1);
  if (name == "barrier" || name == "mem_fence")
    return fmt::format("{}(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)", name);
  const auto has_name = [&](const Function* helper) { return declarations_.names.of(helper) == name; };
  // OpenCL's own functions are overloaded, so their arguments must have the exact types.
  const bool has_prototype =
      name.starts_with("get_") || name.starts_with("cuda_") || std::ranges::any_of(declarations_.helpers, has_name);
  return fmt::format("{}({})", name,
                     joined(args, [&](size_t i) { return has_prototype ? converted(args[i]) : value(args[i]); }));
}

Text ExprPrinter::print(const ExprPtr& expr) const {
  switch (expr->op) {
    case Op::Constant: return constant(*expr);
    case Op::String: return {printing::quoted(expr->name), kPostfix};
    case Op::Variable:
    case Op::Index:
    case Op::Member:
    case Op::Swizzle: return place(expr);
    case Op::AddressOf: return address(expr->args[0]);
    case Op::Construct: return aggregate(expr);
    case Op::Cast: return conversion(expr);
    case Op::Bitcast: return {fmt::format("as_{}({})", to_string(expr->type), value(expr->args[0])), kPostfix};
    case Op::Select:
      return {fmt::format("{} ? {} : {}", within(print(expr->args[0]), kComparison), within(print(expr->args[1]), kOr),
                          value(expr->args[2])),
              kConditional};
    case Op::Builtin: return {call(expr->name, expr->args), kPostfix};
    default: return operation(expr);
  }
}

std::string ExprPrinter::converted(const ExprPtr& expr) const {
  return is_implicit(*expr) ? value(expr->args[0]) : untyped(expr).text;
}

std::string ExprPrinter::initializer(const ExprPtr& expr) const {
  const TypePtr type = expr->type;
  if (expr->op != Op::Construct || type->is_vector()) return converted(expr);
  const bool names_fields = type->is_union || (type->is_record() && !has_natural_layout(type));
  return "{" +
         joined(expr->args,
                [&](size_t i) {
                  const std::string designator =
                      names_fields ? "." + declarations_.field(type, type->is_union ? expr->indices[0] : i) + " = "
                                   : "";
                  return designator + initializer(expr->args[i]);
                }) +
         "}";
}

std::string ExprPrinter::assignment(const ExprPtr& target, const ExprPtr& value) const {
  const Text place = print(target);
  const auto compound = [&](Op op, const ExprPtr& operand) {
    const bool steps = int_value(operand) == 1 && operand->name.empty() && (op == Op::Add || op == Op::Subtract);
    return steps ? fmt::format("{0}{0}{1}", spelling(op), place.text)
                 : fmt::format("{} {}= {}", place.text, spelling(op), untyped(operand).text);
  };
  if (is_pointer_sum(value) && same(value->args[0]->args[0], target)) return compound(Op::Add, value->args[0]->args[1]);
  // `x += y` converts x to the type of the sum, and back.
  const ExprPtr& sum = is_implicit(*value) ? value->args[0] : value;
  if (sum->op >= Op::Add && sum->op <= Op::ShiftRight) {
    const ExprPtr& first = sum->args[0];
    if (same(first, target) && sum == value) return compound(sum->op, sum->args[1]);
    const bool widens = is_implicit(*first) && same(first->args[0], target) && sum->op < Op::ShiftLeft &&
                        sum->type->size >= target->type->size && sum->type->kind == target->type->kind &&
                        (sum->type->size > target->type->size || !sum->type->is_signed);
    if (widens) return fmt::format("{} {}= {}", place.text, spelling(sum->op), this->value(sum->args[1]));
  }
  return place.text + " = " + converted(value);
}

}  // namespace kernport::opencl
