#include "rewriters/opencl/divergence.h"

#include <algorithm>

#include "kernport/abi.h"
#include "translator/ir/walk.h"

namespace kernport::opencl {

using namespace ir;

Divergence::Divergence(const Function& kernel) : registers_(kernel) {
  for (size_t known = ~size_t{0}; known != varying_.size();) {
    known = varying_.size();
    mark(kernel.body, false);
  }
}

bool Divergence::varies(const ExprPtr& expr) const {
  return contains(expr, [&](const Expr& node) {
    if (node.op == Op::Variable && node.variable->is_private()) {
      return varying_.contains(node.variable) || registers_.is_address_taken(node.variable);
    }
    if (node.op != Op::Variable && node.op != Op::Index)
      return is_builtin(node, "get_local_id") || is_builtin(node, "cuda_lane");
    if (node.op == Op::Index && !node.args[0]->type->is_pointer()) return false;
    const Qualifiers memory = place_qualifiers(node);
    return memory.is_volatile || memory.space == AddressSpace::Private || memory.space == AddressSpace::Generic;
  });
}

bool Divergence::breaks_unevenly(const Block& block) const {
  return std::ranges::any_of(block, [&](const Stmt& stmt) {
    if (!jumps_out(stmt, StmtKind::Break)) return false;
    return (stmt.value && varies(stmt.value)) || breaks_unevenly(stmt.body) || breaks_unevenly(stmt.other);
  });
}

bool Divergence::diverges(const Stmt& stmt) const {
  return varies(stmt.value) ||
         (stmt.kind == StmtKind::Loop && (breaks_unevenly(stmt.body) || breaks_unevenly(stmt.other)));
}

void Divergence::mark(const Block& block, bool is_divergent) {
  for (const Stmt& stmt : block) {
    const Variable* written = stmt.target ? place_root(*stmt.target).variable : nullptr;
    const bool stores = stmt.kind != StmtKind::Declare || stmt.value;
    if (written != nullptr && stores && (is_divergent || !stmt.value || varies(stmt.value) || varies(stmt.target)))
      varying_.insert(written);
    const bool branches = stmt.kind == StmtKind::If || stmt.kind == StmtKind::Loop;
    const bool is_inner_divergent = is_divergent || (branches && diverges(stmt));
    mark(stmt.body, is_inner_divergent);
    mark(stmt.other, is_inner_divergent);
  }
}

ExprPtr Divergence::origin(const ExprPtr& expr) const {
  if (expr->op == Op::Cast || expr->op == Op::Not) return origin(expr->args[0]);
  const ExprPtr value = expr->op == Op::Variable ? registers_.fixed_value(expr->variable) : nullptr;
  return value ? origin(value) : expr;
}

/// Whether `expr` goes up by one from each lane to the next.
bool Divergence::counts_lanes(const ExprPtr& expr) const {
  const ExprPtr value = origin(expr);
  if (value->op == Op::Add) {
    return (counts_lanes(value->args[0]) && !varies(value->args[1])) ||
           (counts_lanes(value->args[1]) && !varies(value->args[0]));
  }
  return is_builtin(*value, "cuda_lane") || (is_builtin(*value, "get_local_id") && int_value(value->args[0]) == 0);
}

bool Divergence::splits_warps(const ExprPtr& condition) const {
  constexpr int64_t kLanes = kSubGroupSize;
  const ExprPtr test = origin(condition);
  if (!is_comparison(test->op)) return false;
  const auto bound = int_value(origin(test->args[1]));
  const ExprPtr tested = origin(test->args[0]);
  if (!bound) return false;
  if (counts_lanes(tested)) {
    if (test->op == Op::Equal || test->op == Op::NotEqual) return true;
    return (*bound + (test->op == Op::LessEqual || test->op == Op::Greater ? 1 : 0)) % kLanes != 0;
  }
  if ((tested->op != Op::BitAnd && tested->op != Op::Remainder) || !counts_lanes(tested->args[0])) return false;
  const int64_t period = int_value(origin(tested->args[1])).value_or(0) + (tested->op == Op::BitAnd ? 1 : 0);
  return period > 1 && period <= kLanes && *bound < period;
}

}  // namespace kernport::opencl
