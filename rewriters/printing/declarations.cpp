#include "rewriters/printing/declarations.h"

#include <algorithm>

#include "translator/ir/walk.h"

namespace kernport::printing {

using namespace ir;

bool is_packed(TypePtr record) {
  return std::ranges::any_of(record->fields, [&](const Field& field) {
    return field.offset % field.type->alignment != 0 || record->alignment < field.type->alignment;
  });
}

void Declarations::collect(TypePtr type) {
  // A record needs its fields' types before it, but not what they point to, which may be itself.
  if (type->is_pointer() && depth_ > 0) return pointed_to_.push_back(type->element);
  if (type->element != nullptr) return collect(type->element);
  if (!type->is_record() || !seen_.insert(type).second) return;
  names.add(type, type->name);
  ++depth_;
  for (const Field& field : type->fields) collect(field.type);
  --depth_;
  records.push_back(type);
  while (depth_ == 0 && !pointed_to_.empty()) {
    const TypePtr next = pointed_to_.back();
    pointed_to_.pop_back();
    collect(next);
  }
}

void Declarations::collect_node(const ExprPtr& expr) {
  collect(expr->type);
  if (expr->op == Op::Builtin) builtins.insert(expr->name);
  if (expr->op == Op::Constant && !expr->name.empty() && !constants_by_name_.contains(expr->name)) {
    const bool fits_int = expr->type->is_int() && expr->bits == static_cast<int32_t>(expr->bits);
    constants.push_back(fits_int ? cast(int_type(), expr) : expr);
    constants_by_name_[expr->name] = constants.back();
    names.add(constants.back().get(), expr->name);
  }
  const Variable* variable = expr->variable;
  if (variable == nullptr || !variable->initializer || names.has(variable)) return;
  names.add(variable, variable->name);
  collect(variable->initializer);
  globals.push_back(variable);
}

void Declarations::collect(const ExprPtr& expr) {
  visit(expr, [&](const ExprPtr& node) { collect_node(node); });
}

void Declarations::collect(const Function& function) {
  collect(function.result);
  for (const Variable* parameter : function.parameters) collect(parameter->type);
  visit_exprs(function.body, [&](const ExprPtr& node) { collect_node(node); });
  visit(function.body, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::Call && stmt.callee == nullptr) builtins.insert(stmt.name);
    if (stmt.callee == nullptr || names.has(stmt.callee)) return;
    names.add(stmt.callee, stmt.callee->name);
    collect(*stmt.callee);
    helpers.push_back(stmt.callee);
  });
}

const Expr* Declarations::named_constant(const Expr& constant) const {
  const auto found = constants_by_name_.find(constant.name);
  if (found == constants_by_name_.end()) return nullptr;
  const Expr& named = *found->second;
  const bool agrees =
      named.type->kind == constant.type->kind && named.bits == constant.bits && named.real == constant.real;
  return agrees ? &named : nullptr;
}

}  // namespace kernport::printing
