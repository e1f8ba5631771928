#include "translator/analysis/registers.h"

#include "translator/analysis/access.h"

namespace kernport {

using namespace ir;

Registers::Registers(const Function& function) {
  visit_exprs(function.body, [&](const ExprPtr& expr) {
    if (expr->op == Op::AddressOf) address_taken_.insert(place_root(*expr->args[0]).variable);
  });
  visit(function.body, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::Declare) {
      initial_values_[stmt.target->variable] = stmt.value;
    } else if (stmt.target) {
      assigned_.insert(stmt.target->variable);
    }
  });
}

bool Registers::contains(const Variable* variable) const {
  return variable != nullptr && variable->is_private() && !variable->type->is_aggregate() && !variable->is_pinned &&
         !is_address_taken(variable);
}

Variable* Registers::of(const ExprPtr& expr) const {
  return expr && contains(expr->variable) ? expr->variable : nullptr;
}

ExprPtr Registers::fixed_value(const Variable* variable) const {
  const auto found = initial_values_.find(variable);
  return found != initial_values_.end() && is_fixed(variable) ? found->second : nullptr;
}

bool Registers::is_stable(const ExprPtr& expr) const {
  bool stable = true;
  for_each_read(expr, [&](const ExprPtr& place) { stable &= is_fixed(place->variable); });
  return stable;
}

bool Registers::reads_memory(const ExprPtr& expr) const {
  bool found = false;
  for_each_read(expr, [&](const ExprPtr& place) { found |= !contains(place->variable); });
  return found;
}

std::unordered_set<const Variable*> written_variables(const Stmt& stmt) {
  std::unordered_set<const Variable*> written;
  visit(stmt, [&](const Stmt& inner) {
    if (inner.target) written.insert(place_root(*inner.target).variable);
  });
  written.erase(nullptr);
  return written;
}

}  // namespace kernport
