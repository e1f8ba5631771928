#include "translator/passes/keep_in_registers.h"

#include "translator/analysis/access.h"
#include "translator/analysis/origins.h"
#include "translator/analysis/waiting.h"

namespace kernport {

using namespace ir;

namespace {

/// Whether both are parts of one object that share no byte, such as `v[i].x` and `v[i].y`.
bool are_neighbours(const ExprPtr& a, const ExprPtr& b) {
  const Access first = decompose(a);
  const Access second = decompose(b);
  return have_same_base(first, second) && (first.offset + static_cast<int64_t>(a->type->size) <= second.offset ||
                                           second.offset + static_cast<int64_t>(b->type->size) <= first.offset);
}

class Promoter {
 public:
  Promoter(Module& module, const Function& kernel, bool disjoint)
      : module_(module),
        registers_(kernel),
        assumed_(kernel, registers_, disjoint),
        proven_(kernel, registers_, false) {}

  void run(Stmt loop, Block& out) {
    Block loads;
    Block stores;
    const ExprPtr first_test = loop.value;
    const auto written = written_variables(loop);
    // A barrier, fence or atomic may show the place to another work-item.
    const bool is_quiet =
        !contains(loop, [](const Stmt& stmt) { return stmt.kind == StmtKind::Call || observes_others(stmt); });
    for (const auto& [place, is_stored] : is_quiet ? accesses_of_every_trip(loop) : Accesses{}) {
      if (!is_invariant_memory(place, written)) continue;
      const bool is_still_there = contains(loop, [&](const Stmt& stmt) { return accesses(stmt, place); });
      if (!is_still_there || !is_alone(place, is_stored, loop, assumed_)) continue;
      relies_on_disjoint |= !is_alone(place, is_stored, loop, proven_);
      const Variable* origin = assumed_.of_place(place);
      const ExprPtr held =
          Builder(module_, loads).temporary(origin != nullptr ? origin->name + "_held" : "held", place->type, place);
      if (is_stored) stores.push_back(assign(place, held));
      rewrite_exprs(loop, [&](const ExprPtr& expr) { return same(expr, place) ? held : expr; });
    }
    if (loads.empty()) return out.push_back(std::move(loop));
    loads.push_back(std::move(loop));
    append(loads, std::move(stores));
    out.push_back(if_then(first_test, std::move(loads)));
  }

  bool relies_on_disjoint = false;

 private:
  using Accesses = std::vector<std::pair<ExprPtr, bool>>;

  static bool accesses(const Stmt& stmt, const ExprPtr& place) {
    bool found = same(stmt.target, place);
    for_each_read(stmt, [&](const ExprPtr& read) { found |= same(read, place); });
    return found;
  }

  static void add_unguarded_loads(const ExprPtr& expr, Accesses& found) {
    if (expr->op == Op::AddressOf) return;
    if (is_place(*expr) && !expr->type->is_aggregate()) found.emplace_back(expr, false);
    for (size_t i = 0; i < (guards_operands(*expr) ? 1 : expr->args.size()); ++i)
      add_unguarded_loads(expr->args[i], found);
  }

  /// The places that no trip can end without touching, each with whether it is stored to. The stores come first.
  static Accesses accesses_of_every_trip(const Stmt& loop) {
    Accesses stores;
    Accesses loads;
    for (const Stmt& stmt : loop.body) {
      if (stmt.kind == StmtKind::Assign) stores.emplace_back(stmt.target, true);
      if (stmt.value) add_unguarded_loads(stmt.value, loads);
      if (jumps_out(stmt, StmtKind::Break)) break;
    }
    stores.insert(stores.end(), loads.begin(), loads.end());
    return stores;
  }

  bool is_invariant_memory(const ExprPtr& place, const std::unordered_set<const Variable*>& written) const {
    const Qualifiers memory = place_qualifiers(*place);
    if (memory.is_volatile || memory.space == AddressSpace::Private || memory.space == AddressSpace::Generic)
      return false;
    bool is_invariant = true;
    for_each_read(address_of(place), [&](const ExprPtr& read) {
      is_invariant &= registers_.contains(read->variable) && !written.contains(read->variable);
    });
    return is_invariant;
  }

  bool is_alone(const ExprPtr& place, bool is_stored, const Stmt& loop, const Origins& origins) const {
    bool alone = true;
    const auto check = [&](const ExprPtr& other) {
      if (registers_.of(other) != nullptr || same(other, place)) return;
      alone &=
          !place_qualifiers(*other).is_volatile && (!origins.may_overlap(place, other) || are_neighbours(place, other));
    };
    visit(loop, [&](const Stmt& stmt) {
      if (is_stored) for_each_read(stmt, check);
      if (stmt.target && stmt.kind != StmtKind::Declare) check(stmt.target);
      alone &= is_stored || (stmt.kind == StmtKind::Declare || !same(stmt.target, place));
    });
    visit_exprs(loop, [&](const ExprPtr& expr) { alone &= expr->op != Op::AddressOf || !same(expr->args[0], place); });
    return alone;
  }

  Module& module_;
  Registers registers_;
  Origins assumed_;
  Origins proven_;
};

}  // namespace

bool keep_in_registers(Module& module, Function& kernel, bool disjoint) {
  Promoter promoter(module, kernel, disjoint);
  expand(kernel.body, [&](Stmt stmt, Block& out) {
    if (stmt.kind == StmtKind::Loop) return promoter.run(std::move(stmt), out);
    out.push_back(std::move(stmt));
  });
  return promoter.relies_on_disjoint;
}

}  // namespace kernport
