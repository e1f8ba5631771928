#include "translator/analysis/waiting.h"

#include <algorithm>
#include <unordered_set>

#include "translator/analysis/access.h"
#include "translator/analysis/registers.h"

namespace kernport {

using namespace ir;

namespace {

bool is_atomic_result(const Stmt& stmt) {
  return stmt.kind == StmtKind::Call && stmt.target && stmt.name.find("atomic_") != std::string_view::npos;
}

/// The private variables of a loop that depend on what other work-items do meanwhile.
class Observed {
 public:
  explicit Observed(const Stmt& loop) {
    for (size_t known = -1; known != variables_.size();) {
      known = variables_.size();
      spread(loop, false);
    }
  }

  bool affects(const ExprPtr& expr) const {
    bool found = reads_volatile(expr);
    for_each_read(expr,
                  [&](const ExprPtr& place) { found |= is_private(place) && variables_.contains(holder(place)); });
    return found;
  }

 private:
  /// Null for all that pointers reach.
  static const Variable* holder(const ExprPtr& place) { return place_root(*place).variable; }

  static bool is_private(const ExprPtr& place) {
    const AddressSpace space = place_qualifiers(*place).space;
    return space == AddressSpace::Private || space == AddressSpace::Generic;
  }

  void spread(const Stmt& stmt, bool is_controlled) {
    const bool depends = is_controlled || (stmt.value && affects(stmt.value));
    if (stmt.target && is_private(stmt.target) && (depends || is_atomic_result(stmt)))
      variables_.insert(holder(stmt.target));
    for (const Stmt& inner : stmt.body) spread(inner, depends);
    for (const Stmt& inner : stmt.other) spread(inner, depends);
  }

  std::unordered_set<const Variable*> variables_;
};

/// Whether `a` is the result of a compare-and-exchange that expected `b`, which the loop renews.
bool checks_exchange(const Stmt& loop, const ExprPtr& a, const ExprPtr& b) {
  const auto written = written_variables(loop);
  if (!contains(b, [&](const Expr& node) { return written.contains(node.variable); })) return false;
  return contains(loop, [&](const Stmt& call) {
    if (!is_atomic_result(call) || !call.name.ends_with("cmpxchg") || !same(call.args[1], b)) return false;
    return same(call.target, a) ||
           contains(loop, [&](const Stmt& copy) { return same(copy.target, a) && same(copy.value, call.target); });
  });
}

/// Whether `a` is a place that each trip sets to `b`.
bool checks_own_store(const Stmt& loop, const ExprPtr& a, const ExprPtr& b) {
  return std::ranges::any_of(loop.body, [&](const Stmt& store) {
    return store.kind == StmtKind::Assign && a->op != Op::Variable && same(store.target, a) && same(store.value, b);
  });
}

/// Whether `test`, which ends the loop when it is `ends_on`, does so because the work-item's own write held.
bool is_retry_test(const Stmt& loop, const ExprPtr& test, bool ends_on) {
  if (test->op != (ends_on ? Op::Equal : Op::NotEqual)) return false;
  const auto holds = [&](const ExprPtr& a, const ExprPtr& b) {
    return checks_exchange(loop, a, b) || checks_own_store(loop, a, b);
  };
  return holds(test->args[0], test->args[1]) || holds(test->args[1], test->args[0]);
}

}  // namespace

bool is_barrier(const Stmt& stmt) { return is_builtin_call(stmt, "barrier"); }

bool is_sub_group_call(const Stmt& stmt) {
  return stmt.kind == StmtKind::Call && stmt.callee == nullptr && stmt.name.starts_with("sub_group_");
}

bool observes_others(const Stmt& stmt) {
  bool found = is_atomic_result(stmt);
  for_each_read(stmt, [&](const ExprPtr& place) { found |= place_qualifiers(*place).is_volatile; });
  return found;
}

LoopExit classify_exit(const Stmt& loop) {
  // The others get their turn at a barrier.
  if (!contains(loop, observes_others) || contains(loop, is_barrier)) return LoopExit::Independent;
  const Observed observed(loop);
  LoopExit result = LoopExit::Independent;
  const auto consider = [&](const ExprPtr& test, bool ends_on) {
    if (!observed.affects(test)) return;
    result = std::max(result, is_retry_test(loop, test, ends_on) ? LoopExit::Retries : LoopExit::Waits);
  };
  consider(loop.value, false);
  const std::function<void(const Block&)> consider_breaks = [&](const Block& block) {
    for (const Stmt& stmt : block) {
      if (!jumps_out(stmt, StmtKind::Break)) continue;
      if (stmt.kind == StmtKind::If) consider(stmt.value, jumps_out(stmt.body, StmtKind::Break));
      consider_breaks(stmt.body);
      consider_breaks(stmt.other);
    }
  };
  consider_breaks(loop.body);
  consider_breaks(loop.other);
  return result;
}

}  // namespace kernport
