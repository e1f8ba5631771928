#include "rewriters/openmp/simd/one_lane.h"

#include <algorithm>

#include "translator/analysis/access.h"
#include "translator/analysis/waiting.h"
#include "translator/builtins/traits.h"

namespace kernport::openmp {

using namespace ir;

namespace {

/// A gather costs about as much as this many nodes of vector arithmetic save.
constexpr size_t kNodesPerGather = 30;
constexpr int64_t kLongestShuffledStride = 4;

bool is_better_in_scalar_code(const Stmt& loop, const Shapes& shapes) {
  if (!shapes.of_loop(loop).differs_by_lane()) return false;
  size_t gathers = 0;
  bool needs_lanes = false;
  visit(loop, [&](const Stmt& stmt) {
    for_each_access(stmt, shapes, [&](const ExprPtr& place, bool /*is_store*/) {
      gathers += is_gather(place, shapes) ? 1 : 0;
      needs_lanes |= place_qualifiers(*place).is_volatile;
    });
  });
  visit_exprs(loop, [&](const ExprPtr& expr) {
    needs_lanes |= expr->op == Op::Builtin && has_lanes_form(expr->name, expr->type);
  });
  return !needs_lanes && node_count(loop) < gathers * kNodesPerGather;
}

void choose_in(Block& block, const Shapes& shapes) {
  for (Stmt& stmt : block) {
    const bool can_run_alone = stmt.kind == StmtKind::Loop && !contains(stmt, [](const Stmt& inner) {
                                 return is_barrier(inner) || is_sub_group_call(inner) || inner.name == kEachGang;
                               });
    if (can_run_alone && (classify_exit(stmt) == LoopExit::Retries || is_better_in_scalar_code(stmt, shapes))) {
      stmt.name = kOneLaneAtATime;
    } else {
      choose_in(stmt.body, shapes);
      choose_in(stmt.other, shapes);
    }
  }
}

}  // namespace

bool is_gather(const ExprPtr& place, const Shapes& shapes) {
  const Variable* variable = place_root(*place).variable;
  if (variable != nullptr && variable->is_private() && !shapes.registers().is_address_taken(variable)) {
    const auto terms = decompose(place).terms;
    return std::ranges::any_of(terms,
                               [&](const Access::Term& term) { return shapes.of(term.index).differs_by_lane(); });
  }
  const Shape address = shapes.of_address(place);
  return address.lanes == Lanes::Varying ||
         std::abs(address.stride) > kLongestShuffledStride * static_cast<int64_t>(place->type->size);
}

void for_each_access(const Stmt& stmt, const Shapes& shapes, const std::function<void(const ExprPtr&, bool)>& visitor) {
  const auto is_memory = [&](const ExprPtr& place) {
    return place->op != Op::Variable || (!shapes.registers().contains(place->variable) && !place->variable->is_pinned);
  };
  for_each_read(stmt, [&](const ExprPtr& place) {
    if (is_memory(place)) visitor(place, false);
  });
  if (stmt.target && (stmt.kind != StmtKind::Declare || stmt.value) && is_memory(stmt.target))
    visitor(stmt.target, true);
}

void choose_scalar_loops(Function& kernel, const Gang& gang) { choose_in(kernel.body, Shapes(kernel, gang)); }

}  // namespace kernport::openmp
