#include "rewriters/openmp/simd/row_walks.h"

#include <algorithm>

#include "kernport/lanes.h"
#include "rewriters/openmp/simd/accesses.h"
#include "rewriters/openmp/simd/runs.h"
#include "translator/analysis/access.h"
#include "translator/analysis/origins.h"
#include "translator/passes/counted_loops.h"
#include "translator/passes/simplify.h"

namespace kernport::openmp {

using namespace ir;

namespace {

constexpr size_t kMostTiles = 8;
constexpr size_t kLongestKnownRow = 256;

/// The loads of one loop that advance by one element in each trip.
class RowWalks {
 public:
  struct Walk {
    ExprPtr place;
    ExprPtr at_test;  // the same place, from the variables that the loop's test sees
  };

  RowWalks(const Stmt& loop, const Shapes& shapes, const Origins& origins)
      : loop_(loop), shapes_(shapes), written_(written_variables(loop)) {
    if (!is_simple()) return;
    for (const Stmt& stmt : loop.body) {
      if (stmt.value && stmt.kind != StmtKind::Loop) find_in(stmt.value, origins);
      const bool is_known =
          stmt.kind == StmtKind::Declare && stmt.value && shapes.registers().is_fixed(stmt.target->variable);
      if (is_known && stmt.value->type->is_int() && !shapes.registers().reads_memory(stmt.value) &&
          node_count(stmt.value) < 40) {
        values_[stmt.target->variable] = substitute(stmt.value, values_);
      }
    }
  }

  bool is_alone(const ExprPtr& place, const Origins& origins) const {
    return !contains(loop_, [&](const Stmt& stmt) {
      return stmt.kind == StmtKind::Assign && shapes_.registers().of(stmt.target) == nullptr &&
             origins.may_overlap(place, stmt.target);
    });
  }

  /// The trips that one tile serves: a cache line's worth, or an equal share of a row of constant length.
  size_t run_length(size_t element_size) const {
    const size_t most = kRunBytes / element_size;
    const auto end =
        static_cast<size_t>(std::clamp<int64_t>(int_value(loop_.value->args[1]).value_or(0), 0, kLongestKnownRow));
    const size_t tiles = (end + most - 1) / most;
    return end > 0 && end < kLongestKnownRow && end % tiles == 0 ? end / tiles : most;
  }

  Variable* counter = nullptr;
  std::vector<Walk> walks;

 private:
  bool is_invariant(const ExprPtr& expr) const {
    return !shapes_.registers().reads_memory(expr) &&
           !contains(expr, [&](const Expr& node) { return written_.contains(node.variable); });
  }

  bool is_simple() {
    if (loop_.kind != StmtKind::Loop || loop_.name == kOneLaneAtATime || !shapes_.gang().narrow) return false;
    const auto found = find_counter(loop_, shapes_.registers());
    if (!found || found->step != 1 || loop_.other.size() != 1 || found->variable->type->bits() < 32) return false;
    counter = found->variable;
    const Expr& test = *loop_.value;
    return test.op == Op::Less && test.args[0]->variable == counter && is_invariant(test.args[1]) &&
           !shapes_.of(loop_.value).differs_in_gang() && !jumps_out(loop_.body, StmtKind::Break) &&
           !contains(loop_, [](const Stmt& stmt) { return stmt.kind == StmtKind::Call || stmt.name == kEachGang; });
  }

  void find_in(const ExprPtr& expr, const Origins& origins) {
    const bool guards = guards_operands(*expr);
    if (expr->op == Op::AddressOf) return;
    for (size_t i = 0; i < (guards ? 1 : expr->args.size()); ++i) find_in(expr->args[i], origins);
    const Qualifiers memory = place_qualifiers(*expr);
    const size_t size = expr->type->size;
    if (expr->op != Op::Index || memory.space == AddressSpace::Private || memory.is_volatile ||
        expr->type->is_aggregate())
      return;
    if (expr->type->is_bool() || shapes_.gang().lanes % (kRunBytes / std::max<size_t>(size, 4)) != 0 ||
        walks.size() == kMostTiles)
      return;
    if (run_length(size) * size < 2 * std::max<size_t>(size, 4) || run_length(size) * size % 4 != 0) return;
    if (!is_gather(expr, shapes_) || !is_alone(expr, origins) || (!walks.empty() && walks[0].place->type->size != size))
      return;
    const ExprPtr at_test = substitute(expr, values_);
    const ExprPtr& base = at_test->args[0];
    if (shapes_.registers().reads_memory(address_of(at_test)) ||
        !is_invariant(base->type->is_pointer() ? base : address_of(base)) ||
        step_with(at_test->args[1], counter, written_) != 1)
      return;
    if (std::ranges::none_of(walks, [&](const Walk& walk) { return same(walk.place, expr); }))
      walks.push_back({expr, at_test});
  }

  const Stmt& loop_;
  const Shapes& shapes_;
  std::unordered_set<const Variable*> written_;
  Substitution values_;
};

Stmt tiled(Module& module, const Stmt& source, const RowWalks& found, const Origins& origins) {
  const size_t size = found.walks[0].place->type->size;
  const auto length = static_cast<int64_t>(found.run_length(size));
  const ExprPtr per_word = constant(int_type(), std::max<int64_t>(1, 4 / size));
  Variable* step = module.new_variable("step", int_type());
  Block body;
  Block trip = source.body;
  for (const RowWalks::Walk& walk : found.walks) {
    const Variable* origin = origins.of_place(walk.place);
    const TypePtr type = walk.place->type;
    const TypePtr tile_type = array_type(size < 4 ? uint_type() : type, length / per_word->bits);
    const ExprPtr tile =
        Builder(module, body).temporary(origin != nullptr ? origin->name + "_tile" : "tile", tile_type);
    body.push_back(call_builtin(kLoadRun, {address_of(walk.at_test)}, tile));
    const ExprPtr word = index(tile, binary(Op::Divide, ref(step), per_word));
    const ExprPtr value = size < 4 ? part_of_word(word, type, binary(Op::Remainder, ref(step), per_word)) : word;
    rewrite_exprs(trip, [&](const ExprPtr& expr) { return same(expr, walk.place) ? value : expr; });
  }
  trip = clone(trip, module);
  append(trip, source.other);
  body.push_back(counted_loop(step, constant(int_type(), 0), constant(int_type(), length), constant(int_type(), 1),
                              std::move(trip)));
  const TypePtr distance = uint_type(found.counter->type->bits());
  const ExprPtr left = binary(Op::Subtract, cast(distance, source.value->args[1]), cast(distance, ref(found.counter)));
  return loop(binary(Op::And, source.value, binary(Op::GreaterEqual, left, constant(distance, length))),
              std::move(body));
}

}  // namespace

bool has_row_walk(const Stmt& loop, const Function& kernel, const Shapes& shapes, bool disjoint) {
  return !RowWalks(loop, shapes, Origins(kernel, shapes.registers(), disjoint)).walks.empty();
}

bool tile_row_walks(Module& module, Function& kernel, const Gang& gang, bool disjoint) {
  const Shapes shapes(kernel, gang);
  const Origins assumed(kernel, shapes.registers(), disjoint);
  const Origins proven(kernel, shapes.registers(), false);
  bool relies_on_disjoint = false;
  const std::function<void(Block&)> run = [&](Block& block) {
    for (Stmt& stmt : block) {
      const RowWalks found(stmt, shapes, assumed);
      if (found.walks.empty()) {
        if (stmt.name == kOneLaneAtATime) continue;
        run(stmt.body);
        run(stmt.other);
        continue;
      }
      for (const RowWalks::Walk& walk : found.walks) relies_on_disjoint |= !found.is_alone(walk.place, proven);
      Block both{tiled(module, stmt, found, assumed)};
      locate(both, stmt.location);
      both.push_back(scope({std::move(stmt)}, kGeneral));
      stmt = scope(std::move(both));
    }
  };
  run(kernel.body);
  simplify(kernel.body);
  return relies_on_disjoint;
}

}  // namespace kernport::openmp
