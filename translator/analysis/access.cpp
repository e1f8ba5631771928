#include "translator/analysis/access.h"

#include <algorithm>

namespace kernport {

using namespace ir;

namespace {

Access pointed_to(const ExprPtr& pointer) {
  if (pointer->op == Op::AddressOf) return decompose(pointer->args[0]);
  if (pointer->op == Op::Cast && pointer->args[0]->type->is_pointer()) return pointed_to(pointer->args[0]);
  return {.pointer = pointer};
}

void for_each_address_read(const ExprPtr& place, const ExprVisitor& visitor) {
  if (place->op == Op::Variable) return;
  if (place->args[0]->type->is_pointer()) {
    for_each_read(place->args[0], visitor);
  } else {
    for_each_address_read(place->args[0], visitor);
  }
  if (place->op == Op::Index) for_each_read(place->args[1], visitor);
}

}  // namespace

Access decompose(const ExprPtr& place) {
  if (place->op == Op::Variable) return {.variable = place->variable};
  const ExprPtr& whole = place->args[0];
  Access access = whole->type->is_pointer() ? pointed_to(whole) : decompose(whole);
  if (place->op != Op::Index) {
    access.offset += whole->type->part_offset(place->indices[0]);
  } else if (const auto position = int_value(place->args[1])) {
    access.offset += static_cast<int64_t>(static_cast<uint64_t>(*position) * place->type->size);
  } else {
    access.terms.push_back({place->args[1], place->type->size});
  }
  return access;
}

bool have_same_base(const Access& a, const Access& b) {
  const auto same_term = [](const Access::Term& x, const Access::Term& y) {
    return x.scale == y.scale && same(x.index, y.index);
  };
  return a.variable == b.variable && same(a.pointer, b.pointer) && std::ranges::equal(a.terms, b.terms, same_term);
}

ExprPtr map_address(const ExprPtr& place, const ExprRewriter& rewriter) {
  if (place->op == Op::Variable) return place;
  std::vector<ExprPtr> args = place->args;
  args[0] = args[0]->type->is_pointer() ? rewriter(args[0]) : map_address(args[0], rewriter);
  if (place->op == Op::Index) args[1] = rewriter(args[1]);
  return with_args(place, std::move(args));
}

void for_each_read(const ExprPtr& expr, const ExprVisitor& visitor) {
  if (expr->op == Op::AddressOf) {
    for_each_address_read(expr->args[0], visitor);
  } else if (is_place(*expr)) {
    for_each_address_read(expr, visitor);
    visitor(expr);
  } else {
    for (const ExprPtr& arg : expr->args) for_each_read(arg, visitor);
  }
}

void for_each_read(const Stmt& stmt, const ExprVisitor& visitor) {
  if (stmt.value) for_each_read(stmt.value, visitor);
  for (const ExprPtr& arg : stmt.args) for_each_read(arg, visitor);
  if (stmt.target) for_each_address_read(stmt.target, visitor);
}

bool is_computed_place(const Expr& place) {
  if (place.op == Op::Variable) return false;
  if (place.op == Op::Index) {
    const auto position = int_value(place.args[1]);
    const TypePtr whole = place.args[0]->type;
    if (whole->is_pointer() || !position || static_cast<size_t>(*position) >= whole->count) return true;
  }
  return is_computed_place(*place.args[0]);
}

bool may_fault(const ExprPtr& expr) {
  bool faults = false;
  for_each_read(expr, [&](const ExprPtr& place) { faults |= is_computed_place(*place); });
  return faults;
}

bool reads_volatile(const ExprPtr& expr) {
  bool found = false;
  for_each_read(expr, [&](const ExprPtr& place) { found |= place_qualifiers(*place).is_volatile; });
  return found;
}

}  // namespace kernport
