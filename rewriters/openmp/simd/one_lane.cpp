#include "rewriters/openmp/simd/one_lane.h"

#include <algorithm>

#include "rewriters/openmp/simd/accesses.h"
#include "rewriters/openmp/simd/row_walks.h"
#include "translator/analysis/access.h"
#include "translator/analysis/waiting.h"
#include "translator/builtins/traits.h"
#include "translator/passes/counted_loops.h"

namespace kernport::openmp {

using namespace ir;

namespace {

/// A gather costs about as much as this many nodes of vector arithmetic save.
constexpr size_t kNodesPerGather = 30;
constexpr size_t kLargestStreamedElement = 16;

/// Scalar code wins where each work-item streams through memory of its own. Gathers win where the next address depends
/// on the last load, since they wait for many at once.
bool is_better_in_scalar_code(const Stmt& loop, const Function& kernel, const Shapes& shapes, bool disjoint) {
  const auto counter = find_counter(loop, shapes.registers());
  // Where there is an inner loop, that is where the time goes.
  const bool is_innermost = !contains(loop.body, [](const Stmt& stmt) { return stmt.kind == StmtKind::Loop; });
  if (!is_innermost || !counter || std::abs(counter->step) != 1) return false;
  const auto changing = written_variables(loop);
  size_t gathers = 0;
  bool streams = false;
  bool streams_out = false;
  bool needs_lanes = false;
  visit(loop, [&](const Stmt& stmt) {
    for_each_access(stmt, shapes, [&](const ExprPtr& place, bool is_store) {
      needs_lanes |= place_qualifiers(*place).is_volatile;
      if (!is_gather(place, shapes)) return;
      ++gathers;
      const auto terms = decompose(place).terms;
      const bool is_stream = std::ranges::any_of(terms, [&](const Access::Term& term) {
        return term.scale <= kLargestStreamedElement && step_with(term.index, counter->variable, changing) != 0;
      });
      streams |= is_stream;
      streams_out |= is_stream && is_store;
    });
  });
  visit_exprs(loop, [&](const ExprPtr& expr) {
    needs_lanes |= expr->op == Op::Builtin && has_lanes_form(expr->name, expr->type);
  });
  const bool has_no_tiles =
      shapes.of_loop(loop).differs_by_lane() || (streams_out && !has_row_walk(loop, kernel, shapes, disjoint));
  return streams && has_no_tiles && !needs_lanes && node_count(loop) < gathers * kNodesPerGather;
}

void choose_in(Block& block, const Function& kernel, const Shapes& shapes, bool disjoint) {
  for (Stmt& stmt : block) {
    const bool can_run_alone = stmt.kind == StmtKind::Loop && !contains(stmt, [](const Stmt& inner) {
                                 return is_barrier(inner) || is_sub_group_call(inner) || inner.name == kEachGang;
                               });
    if (can_run_alone &&
        (classify_exit(stmt) == LoopExit::Retries || is_better_in_scalar_code(stmt, kernel, shapes, disjoint))) {
      stmt.name = kOneLaneAtATime;
    } else {
      choose_in(stmt.body, kernel, shapes, disjoint);
      choose_in(stmt.other, kernel, shapes, disjoint);
    }
  }
}

}  // namespace

void choose_scalar_loops(Function& kernel, const Gang& gang, bool disjoint) {
  choose_in(kernel.body, kernel, Shapes(kernel, gang), disjoint);
}

}  // namespace kernport::openmp
