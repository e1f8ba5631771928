#include "translator/analysis/liveness.h"

#include "translator/analysis/access.h"

namespace kernport {

using namespace ir;

namespace {

constexpr size_t kWordBits = 64;

uint64_t bit(size_t number) { return uint64_t{1} << (number % kWordBits); }

void unite(std::vector<uint64_t>& set, const std::vector<uint64_t>& more) {
  for (size_t i = 0; i < set.size(); ++i) set[i] |= more[i];
}

}  // namespace

Liveness::Liveness(const Function& function, const Registers& registers) {
  visit_exprs(function.body, [&](const ExprPtr& expr) {
    if (registers.of(expr) != nullptr) numbers_.try_emplace(expr->variable, numbers_.size());
  });
  const Set none(numbers_.size() / kWordBits + 1);
  Set live = none;
  walk_back(function.body, live, none, true);
}

bool Liveness::has(const Set& set, const Variable* variable) const {
  const auto found = numbers_.find(variable);
  return found != numbers_.end() && (set[found->second / kWordBits] & bit(found->second)) != 0;
}

bool Liveness::is_live_after(const Stmt& construct, const Variable* variable) const {
  return has(edges_.at(&construct).after, variable);
}

bool Liveness::is_live_into(const Stmt& construct, const Variable* variable) const {
  return has(edges_.at(&construct).into, variable);
}

void Liveness::add_reads(const Stmt& stmt, Set& live) const {
  for_each_read(stmt, [&](const ExprPtr& place) {
    const auto found = numbers_.find(place->variable);
    if (found != numbers_.end()) live[found->second / kWordBits] |= bit(found->second);
  });
}

void Liveness::walk_back(const Block& block, Set& live, const Set& at_break, bool record) {
  for (size_t i = block.size(); i-- > 0;) walk_back(block[i], live, at_break, record);
}

void Liveness::walk_back(const Stmt& stmt, Set& live, const Set& at_break, bool record) {
  if (stmt.kind == StmtKind::Break) {
    live = at_break;
    return;
  }
  if (stmt.kind != StmtKind::If && stmt.kind != StmtKind::Loop && stmt.kind != StmtKind::Scope) {
    const auto found = numbers_.find(stmt.target ? stmt.target->variable : nullptr);
    if (found != numbers_.end()) live[found->second / kWordBits] &= ~bit(found->second);
    add_reads(stmt, live);
    return;
  }

  Edges edges{live, live};
  if (stmt.kind == StmtKind::Loop) {
    if (int_value(stmt.value) == 1) live.assign(live.size(), 0);
    add_reads(stmt, live);
    // One trip finds all that is live at the test. The inner statements need a second, to see that.
    for (int trip = 0; trip < (record ? 2 : 1); ++trip) {
      Set inside = live;
      walk_back(stmt.other, inside, edges.after, trip == 1);
      walk_back(stmt.body, inside, edges.after, trip == 1);
      unite(live, inside);
    }
    edges.into = live;
  } else if (stmt.kind == StmtKind::If) {
    walk_back(stmt.other, edges.into, at_break, record);
    walk_back(stmt.body, live, at_break, record);
    unite(live, edges.into);
    add_reads(stmt, live);
  } else {
    walk_back(stmt.body, live, at_break, record);
    edges.into = live;
  }
  if (record) edges_[&stmt] = std::move(edges);
}

}  // namespace kernport
