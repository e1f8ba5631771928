#include "translator/ir/expr.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace kernport::ir {
namespace {

ExprPtr make(Expr expr) { return std::make_shared<const Expr>(std::move(expr)); }

int64_t wrap_to(TypePtr type, int64_t value) {
  if (type->is_bool()) return value != 0 ? 1 : 0;
  const unsigned spare = 64 - type->bits();
  const uint64_t high = static_cast<uint64_t>(value) << spare;
  return type->is_signed ? static_cast<int64_t>(high) >> spare : static_cast<int64_t>(high >> spare);
}

bool selects_part(const Expr& expr) {
  return expr.op == Op::Member || expr.op == Op::Swizzle || (expr.op == Op::Index && !expr.args[0]->type->is_pointer());
}

}  // namespace

ExprPtr constant(TypePtr type, int64_t value) {
  if (type->is_vector()) return cast(type, constant(type->element, value));
  if (type->is_float()) return real_constant(type, static_cast<double>(value));
  return make({.op = Op::Constant, .type = type, .bits = wrap_to(type, value)});
}

ExprPtr real_constant(TypePtr type, double value) {
  if (type->is_vector()) return cast(type, real_constant(type->element, value));
  return make({.op = Op::Constant, .type = type, .real = type->bits() == 32 ? static_cast<float>(value) : value});
}

ExprPtr boolean(bool value) { return constant(bool_type(), value ? 1 : 0); }
ExprPtr zero(TypePtr type) { return type->is_aggregate() ? construct(type, {}) : constant(type, 0); }

ExprPtr string_constant(std::string_view text) {
  return make({.op = Op::String, .type = pointer_type(int_type(8), {AddressSpace::Constant}), .name = intern(text)});
}

ExprPtr ref(Variable* variable) { return make({.op = Op::Variable, .type = variable->type, .variable = variable}); }

ExprPtr index(ExprPtr base, ExprPtr position) {
  // A cast that changes only const or the address space changes nothing about the place.
  if (base->op == Op::Cast && base->type->is_pointer()) {
    const TypePtr from = base->args[0]->type;
    if (from->is_pointer() && from->element == base->type->element &&
        from->pointee.is_volatile == base->type->pointee.is_volatile &&
        (base->type->pointee.is_const || !from->pointee.is_const)) {
      return index(base->args[0], std::move(position));
    }
  }
  if (base->op == Op::AddressOf) {
    const ExprPtr& place = base->args[0];
    if (int_value(position) == 0) return place;
    const bool is_first_element =
        place->op == Op::Index && place->args[0]->type->is_array() && int_value(place->args[1]) == 0;
    if (is_first_element) return index(place->args[0], std::move(position));
  }
  const TypePtr type = base->type->element;
  return make({.op = Op::Index, .type = type, .args = {std::move(base), std::move(position)}});
}

ExprPtr deref(ExprPtr pointer) { return index(std::move(pointer), constant(int_type(), 0)); }

ExprPtr member(ExprPtr record, unsigned field) {
  const TypePtr type = record->type->fields.at(field).type;
  return make({.op = Op::Member, .type = type, .args = {std::move(record)}, .indices = {field}});
}

ExprPtr swizzle(ExprPtr vector, std::vector<unsigned> components) {
  const TypePtr type = vector_type(vector->type->element, components.size());
  if (vector->op == Op::Swizzle && std::ranges::max(components) < vector->indices.size()) {
    for (unsigned& component : components) component = vector->indices[component];
    return swizzle(vector->args[0], std::move(components));
  }
  return make({.op = Op::Swizzle, .type = type, .args = {std::move(vector)}, .indices = std::move(components)});
}

ExprPtr part(const ExprPtr& value, size_t position) {
  const TypePtr type = value->type;
  if (!type->is_aggregate()) return value;
  if (value->op == Op::Construct && !type->is_union) {
    return position < value->args.size() ? value->args[position] : zero(type->part_type(position));
  }
  if (type->is_record()) return member(value, position);
  if (type->is_vector()) return swizzle(value, {static_cast<unsigned>(position)});
  return index(value, constant(int_type(), static_cast<int64_t>(position)));
}

ExprPtr address_of(ExprPtr place) {
  if (place->op == Op::Index && place->args[0]->type->is_pointer() && int_value(place->args[1]) == 0) {
    return place->args[0];
  }
  const TypePtr type = pointer_type(place->type, place_qualifiers(*place));
  return make({.op = Op::AddressOf, .type = type, .args = {std::move(place)}});
}

ExprPtr construct(TypePtr type, std::vector<ExprPtr> parts) {
  if (!type->is_aggregate()) return parts.at(0);
  Expr expr{.op = Op::Construct, .type = type, .args = std::move(parts)};
  if (type->is_union) expr.indices = {0};
  return make(std::move(expr));
}

ExprPtr cast(TypePtr type, ExprPtr value) {
  if (value->type == type) return value;
  if (type->is_vector() && !value->type->is_vector()) value = cast(type->element, std::move(value));
  if (int_value(value) && (type->is_int() || type->is_bool())) {
    Expr converted = *constant(type, value->bits);
    if (converted.bits == value->bits) converted.name = value->name;
    return make(std::move(converted));
  }
  return make({.op = Op::Cast, .type = type, .args = {std::move(value)}});
}

ExprPtr bitcast(TypePtr type, ExprPtr value) {
  if (value->type == type) return value;
  if (type->is_int() && value->type->is_int()) return cast(type, std::move(value));
  return make({.op = Op::Bitcast, .type = type, .args = {std::move(value)}});
}

ExprPtr select(ExprPtr condition, ExprPtr if_true, ExprPtr if_false) {
  const TypePtr type = if_true->type;
  return make(
      {.op = Op::Select, .type = type, .args = {std::move(condition), std::move(if_true), std::move(if_false)}});
}

ExprPtr builtin(std::string_view name, TypePtr type, std::vector<ExprPtr> args) {
  return make({.op = Op::Builtin, .type = type, .args = std::move(args), .name = intern(name)});
}

ExprPtr unary(Op op, ExprPtr operand) {
  if (op == Op::Not && operand->op == Op::Not) return operand->args[0];
  const TypePtr type = operand->type;
  return make({.op = op, .type = type, .args = {std::move(operand)}});
}

ExprPtr binary(Op op, ExprPtr left, ExprPtr right) {
  TypePtr type = left->type;
  if (is_comparison(op)) {
    type = type->is_vector() ? vector_type(int_type(type->element->bits()), type->count) : bool_type();
  }
  return make({.op = op, .type = type, .args = {std::move(left), std::move(right)}});
}

ExprPtr with_args(const ExprPtr& expr, std::vector<ExprPtr> args) {
  if (args == expr->args) return expr;
  Expr copy = *expr;
  copy.args = std::move(args);
  return make(std::move(copy));
}

ExprPtr without_wrap(const ExprPtr& expr) {
  Expr copy = *expr;
  copy.cannot_wrap = true;
  return make(std::move(copy));
}

bool is_comparison(Op op) { return op >= Op::Equal && op <= Op::GreaterEqual; }

Op opposite(Op op) {
  switch (op) {
    case Op::Equal: return Op::NotEqual;
    case Op::NotEqual: return Op::Equal;
    case Op::Less: return Op::GreaterEqual;
    case Op::LessEqual: return Op::Greater;
    case Op::Greater: return Op::LessEqual;
    case Op::GreaterEqual: return Op::Less;
    default: throw InternalError("the operation is not a comparison");
  }
}

std::string_view spelling(Op op) {
  switch (op) {
    case Op::Negate:
    case Op::Subtract: return "-";
    case Op::Complement: return "~";
    case Op::Add: return "+";
    case Op::Multiply: return "*";
    case Op::Divide: return "/";
    case Op::Remainder: return "%";
    case Op::BitAnd: return "&";
    case Op::BitOr: return "|";
    case Op::BitXor: return "^";
    case Op::ShiftLeft: return "<<";
    case Op::ShiftRight: return ">>";
    case Op::Equal: return "==";
    case Op::NotEqual: return "!=";
    case Op::Less: return "<";
    case Op::LessEqual: return "<=";
    case Op::Greater: return ">";
    case Op::GreaterEqual: return ">=";
    case Op::Not: return "!";
    case Op::And: return "&&";
    case Op::Or: return "||";
    default: throw InternalError("the operation is not an operator");
  }
}

const Expr& place_root(const Expr& place) {
  const Expr* root = &place;
  while (selects_part(*root)) root = root->args[0].get();
  return *root;
}

bool is_place(const Expr& expr) {
  const Op root = place_root(expr).op;
  return root == Op::Variable || root == Op::Index;
}

Qualifiers place_qualifiers(const Expr& place) {
  const Expr& root = place_root(place);
  if (root.op == Op::Variable) return root.variable->qualifiers;
  return root.op == Op::Index ? root.args[0]->type->pointee : Qualifiers{};
}

std::optional<int64_t> int_value(const ExprPtr& expr) {
  if (expr->op != Op::Constant || !(expr->type->is_int() || expr->type->is_bool())) return std::nullopt;
  return expr->bits;
}

bool is_zero(const ExprPtr& expr) {
  if (expr->op == Op::Construct) return std::ranges::all_of(expr->args, is_zero);
  return expr->op == Op::Constant && expr->bits == 0 && std::bit_cast<uint64_t>(expr->real) == 0;
}

bool is_builtin(const Expr& expr, std::string_view name) { return expr.op == Op::Builtin && expr.name == name; }

bool same(const ExprPtr& left, const ExprPtr& right) {
  if (left == right) return true;
  if (!left || !right) return false;
  return left->op == right->op && left->type == right->type && left->variable == right->variable &&
         left->bits == right->bits && std::bit_cast<uint64_t>(left->real) == std::bit_cast<uint64_t>(right->real) &&
         (left->op == Op::Constant || left->name == right->name) && left->indices == right->indices &&
         left->may_fuse == right->may_fuse && std::ranges::equal(left->args, right->args, same);
}

}  // namespace kernport::ir
