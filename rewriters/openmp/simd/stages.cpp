#include "rewriters/openmp/simd/stages.h"

#include <algorithm>
#include <utility>

#include "rewriters/openmp/simd/accesses.h"
#include "translator/ir/walk.h"

namespace kernport::openmp {

using namespace ir;

namespace {

bool intersect(const std::unordered_set<const Variable*>& few, const std::unordered_set<const Variable*>& many) {
  return std::ranges::any_of(few, [&](const Variable* variable) { return many.contains(variable); });
}

}  // namespace

Stages::Effects Stages::effects_of(const Stmt& whole) const {
  Effects effects{.written = written_variables(whole)};
  visit_exprs(whole, [&](const ExprPtr& expr) {
    if (expr->variable != nullptr) effects.read.insert(expr->variable);
    if (is_vote(*expr)) effects.voted_on.insert(expr->args[0]->variable);
  });
  visit(whole, [&](const Stmt& stmt) {
    effects.is_ordered |= stmt.kind == StmtKind::Call || stmt.kind == StmtKind::Loop;
    for_each_access(stmt, shapes_, [&](const ExprPtr& place, bool is_store) {
      (is_store ? effects.stores : effects.loads).push_back(place);
      effects.is_volatile |= place_qualifiers(*place).is_volatile;
    });
  });
  return effects;
}

bool Stages::depends(const Effects& later, const Effects& earlier) const {
  const auto overlap = [&](const std::vector<ExprPtr>& some, const std::vector<ExprPtr>& others) {
    return std::ranges::any_of(some, [&](const ExprPtr& place) {
      return std::ranges::any_of(others, [&](const ExprPtr& other) { return origins_.may_overlap(place, other); });
    });
  };
  const bool touches_memory = !later.loads.empty() || !later.stores.empty();
  return intersect(later.read, earlier.written) || intersect(later.written, earlier.read) ||
         (earlier.is_ordered && touches_memory) || overlap(later.loads, earlier.stores) ||
         overlap(later.stores, earlier.stores) || overlap(later.stores, earlier.loads);
}

bool Stages::add(const Stmt& stmt) {
  const Shape level = shapes_.of_work(stmt);
  const size_t stage = (level.per_row ? 2 : 0) + (level.differs_by_lane() ? 1 : 0);
  Effects effects = effects_of(stmt);
  const std::array lists{&pending_.once, &pending_.each_lane, &pending_.each_row, &pending_.each_item};
  for (size_t other = 0; other < lists.size(); ++other) {
    if (lists[other]->empty()) continue;
    // Code for GPUs expects volatile accesses in lockstep, so each gets a loop of its own.
    if (effects.is_volatile || effects_[other].is_volatile) return false;
    if (other > stage && depends(effects, effects_[other])) return false;
    // A vote needs the mask from a loop that has ended.
    if (other >= stage &&
        (intersect(effects.voted_on, effects_[other].written) || intersect(effects.written, effects_[other].voted_on)))
      return false;
    if (other == stage && effects.is_ordered != effects_[other].is_ordered) return false;
  }
  lists[stage]->push_back(&stmt);
  pending_.is_ordered |= effects.is_ordered;
  Effects& all = effects_[stage];
  all.read.merge(effects.read);
  all.written.merge(effects.written);
  all.voted_on.merge(effects.voted_on);
  all.loads.insert(all.loads.end(), effects.loads.begin(), effects.loads.end());
  all.stores.insert(all.stores.end(), effects.stores.begin(), effects.stores.end());
  all.is_ordered |= effects.is_ordered;
  all.is_volatile |= effects.is_volatile;
  return true;
}

Stages::Pending Stages::take() {
  effects_ = {};
  return std::exchange(pending_, {});
}

}  // namespace kernport::openmp
