#include "translator/passes/counted_loops.h"

#include <algorithm>

#include "translator/analysis/access.h"
#include "translator/passes/simplify.h"

namespace kernport {

using namespace ir;

namespace {

constexpr size_t kMaxTrips = 32;
constexpr size_t kMaxUnrolledNodes = 2500;
constexpr size_t kMaxSplitBytes = 256;

bool indexes_small_private_array(const Stmt& loop, const Variable* counter) {
  bool found = false;
  visit_exprs(loop.body, [&](const ExprPtr& expr) {
    if (expr->op != Op::Index || !is_place(*expr) || !mentions(expr->args[1], counter)) return;
    const Variable* array = decompose(expr).variable;
    found |= array != nullptr && array->is_private() && array->type->size <= kMaxSplitBytes;
  });
  return found;
}

/// The counter's value at each test, the last included, if there are few and all are constant.
std::vector<ExprPtr> trip_values(const Stmt& loop, Variable* counter, ExprPtr value) {
  std::vector<ExprPtr> values;
  while (int_value(value) && values.size() <= kMaxTrips) {
    values.push_back(value);
    const auto goes_on = int_value(simplify(substitute(loop.value, {{counter, value}})));
    if (!goes_on) break;
    if (*goes_on == 0) return values;
    value = simplify(substitute(loop.other[0].value, {{counter, value}}));
  }
  return {};
}

bool unroll_in(Block& block, Module& module, const Registers& registers) {
  bool changed = false;
  for (size_t i = 0; i < block.size(); ++i) {
    Stmt& stmt = block[i];
    changed |= unroll_in(stmt.body, module, registers);
    changed |= unroll_in(stmt.other, module, registers);
    const auto counter = stmt.kind == StmtKind::Loop && i > 0 ? find_counter(stmt, registers) : std::nullopt;
    if (!counter || stmt.other.size() != 1 || jumps_out(stmt.body, StmtKind::Break)) continue;
    const Stmt& start = block[i - 1];
    if (!start.target || start.target->variable != counter->variable || !start.value) continue;
    if (!indexes_small_private_array(stmt, counter->variable)) continue;
    const std::vector<ExprPtr> values = trip_values(stmt, counter->variable, start.value);
    if (values.empty() || (values.size() - 1) * node_count(stmt.body) > kMaxUnrolledNodes) continue;
    Block trips;
    for (size_t trip = 0; trip + 1 < values.size(); ++trip)
      append(trips, clone(stmt.body, module, {{counter->variable, values[trip]}}));
    trips.push_back(assign(ref(counter->variable), values.back()));
    stmt = {.kind = StmtKind::Scope, .body = std::move(trips), .location = stmt.location, .comment = stmt.comment};
    changed = true;
  }
  return changed;
}

}  // namespace

std::optional<Counter> find_counter(const Stmt& loop, const Registers& registers) {
  for (const Stmt& step : loop.other) {
    Variable* variable = step.kind == StmtKind::Assign ? registers.of(step.target) : nullptr;
    if (variable == nullptr || !mentions(loop.value, variable)) continue;
    const Expr& next = *step.value;
    if ((next.op != Op::Add && next.op != Op::Subtract) || next.args[0]->variable != variable) continue;
    const auto amount = int_value(next.args[1]);
    const auto sets_it = [&](const Stmt& stmt) {
      return &stmt != &step && stmt.target && stmt.target->variable == variable;
    };
    if (amount && *amount > 0 && !contains(loop, sets_it))
      return Counter{variable, next.op == Op::Add ? *amount : -*amount};
  }
  return std::nullopt;
}

int step_with(const ExprPtr& index, const Variable* counter, const std::unordered_set<const Variable*>& changing) {
  if (index->variable == counter) return 1;
  if (index->op == Op::Cast && index->type->bits() >= 32 && index->args[0]->type->is_int())
    return step_with(index->args[0], counter, changing);
  for (size_t side = 0; side < 2 && (index->op == Op::Add || index->op == Op::Subtract); ++side) {
    if (contains(index->args[1 - side], [&](const Expr& node) { return changing.contains(node.variable); })) continue;
    return step_with(index->args[side], counter, changing) * (index->op == Op::Subtract && side == 1 ? -1 : 1);
  }
  return 0;
}

void mark_safe_steps(Function& function) {
  // A Goto could enter a loop without passing its test.
  if (contains(function.body, [](const Stmt& stmt) { return stmt.kind == StmtKind::Goto; })) return;
  const Registers registers(function);
  expand(function.body, [&](Stmt stmt, Block& out) {
    const auto counter = stmt.kind == StmtKind::Loop ? find_counter(stmt, registers) : std::nullopt;
    const bool is_bounded = counter && stmt.value->op == (counter->step == 1 ? Op::Less : Op::Greater) &&
                            std::abs(counter->step) == 1 && stmt.value->args[0]->variable == counter->variable;
    for (Stmt& step : stmt.other) {
      if (is_bounded && step.target && step.target->variable == counter->variable)
        step.value = without_wrap(step.value);
    }
    out.push_back(std::move(stmt));
  });
}

bool unroll_for_private_arrays(Module& module, Function& function) {
  if (!unroll_in(function.body, module, Registers(function))) return false;
  simplify(function.body);
  return true;
}

}  // namespace kernport
