#include "rewriters/openmp/simd/choose_gang.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "rewriters/openmp/simd/accesses.h"
#include "rewriters/openmp/simd/queries.h"
#include "rewriters/openmp/simd/row_walks.h"
#include "translator/analysis/waiting.h"
#include "translator/ir/walk.h"

namespace kernport::openmp {

using namespace ir;

namespace {

constexpr size_t kVectorLanes = 16;
constexpr size_t kFewestLanes = 8;
constexpr size_t kMostLanes = 64;
constexpr double kAssumedTrips = 16;

/// What the choice rests on, for lanes along one dimension.
struct Profile {
  double gather_cost = 0;
  size_t vectors = 4;         // that a gang can have without spilling its loops' variables
  bool shares_loads = false;  // between rows, in a loop
  bool has_row_walk = false;
  size_t block = kMostLanes;  // the shortest run of ids, such as a warp, that the kernel treats alike
};

class Profiler {
 public:
  Profiler(const Function& kernel, const Gang& gang, bool disjoint)
      : kernel_(kernel), shapes_(kernel, gang), disjoint_(disjoint) {
    walk(kernel.body, 1);
    visit_exprs(kernel.body, [&](const ExprPtr& expr) { note_block(*expr); });
    if (loop_vectors_ != 0) profile.vectors = loop_vectors_;
  }

  Profile profile;

 private:
  void walk(const Block& block, double weight) {
    for (const Stmt& stmt : block) {
      for_each_access(stmt, shapes_, [&](const ExprPtr& place, bool is_store) {
        const Shape address = shapes_.of_address(place);
        if (is_gather(place, shapes_)) profile.gather_cost += weight * (is_store ? 1.5 : 1);
        profile.shares_loads |= weight > 1 && !is_store && address.differs_by_lane() && !address.per_row;
      });
      const bool is_inner_loop = stmt.kind == StmtKind::Loop && !contains(stmt, is_barrier);
      if (is_inner_loop) measure_loop(stmt);
      walk(stmt.body, is_inner_loop ? weight * kAssumedTrips : weight);
      walk(stmt.other, weight);
    }
  }

  void note_block(const Expr& expr) {
    const auto amount = expr.args.size() == 2 ? int_value(expr.args[1]) : std::nullopt;
    if (!amount || *amount <= 0 || *amount > 64) return;
    const size_t block = expr.op == Op::Divide || expr.op == Op::Remainder ? *amount
                         : expr.op == Op::BitAnd                           ? *amount + 1
                         : expr.op == Op::ShiftRight && *amount < 7        ? size_t{1} << *amount
                                                                           : 0;
    if (block >= kVectorLanes && std::has_single_bit(block) && shapes_.of(expr.args[0]).stride == 1)
      profile.block = std::min(profile.block, block);
  }

  void measure_loop(const Stmt& loop) {
    std::unordered_set<const Variable*> counted;
    visit(loop, [&](const Stmt& stmt) {
      if (stmt.kind == StmtKind::Declare) counted.insert(stmt.target->variable);
    });
    size_t words = 0;
    visit_exprs(loop, [&](const ExprPtr& expr) {
      const bool is_held = shapes_.registers().of(expr) != nullptr && shapes_.of(expr).lanes == Lanes::Varying;
      if (is_held && counted.insert(expr->variable).second) words += std::max<size_t>(1, expr->type->size / 4);
    });
    const size_t nodes = node_count(loop);
    size_t vectors = words <= 1 ? 16 : words <= 3 ? 8 : words <= 8 ? 4 : 2;
    // Lanes that have left a loop wait for the slowest, and a long body has parallel work of its own.
    if (shapes_.of_loop(loop).differs_in_gang() || nodes > 150) vectors = std::min<size_t>(vectors, 4);
    if (nodes > 600) vectors = nodes > 3000 ? 1 : 2;
    loop_vectors_ = loop_vectors_ == 0 ? vectors : std::min(loop_vectors_, vectors);
    profile.has_row_walk |= has_row_walk(loop, kernel_, shapes_, disjoint_);
  }

  const Function& kernel_;
  Shapes shapes_;
  bool disjoint_;
  size_t loop_vectors_ = 0;
};

std::array<bool, 3> used_dimensions(const Function& kernel) {
  std::array<bool, 3> used{};
  visit_exprs(kernel.body, [&](const ExprPtr& expr) {
    if (is_builtin(*expr, "get_global_id") || is_builtin(*expr, "get_local_id")) used.at(dimension_of(*expr)) = true;
  });
  return used;
}

/// One sub-group, where that is several whole rows of the group.
std::optional<Gang> gang_of_short_rows(const Facts& facts) {
  const size_t lanes = facts.local[0];
  const size_t rows = kSubGroupSize / lanes;
  if (lanes < kFewestLanes || kSubGroupSize % lanes != 0 || (facts.local[1] % rows != 0 && facts.local[2] != 1))
    return std::nullopt;
  return Gang{.lanes = lanes,
              .rows = rows,
              .group = {facts.local[0], facts.local[1], facts.local[2]},
              .groups_are_full = true,
              .narrow = facts.narrow};
}

}  // namespace

std::optional<Gang> choose_gang(const Function& kernel, const Facts& facts, size_t vector_bits) {
  const bool is_regrouped = !sees_groups(kernel);
  const bool is_sized = !is_regrouped && facts.local[0] != 0;
  const bool has_sub_groups = contains(kernel.body, is_sub_group_call);
  if (has_sub_groups && !is_sized) return std::nullopt;
  if (has_sub_groups && facts.local[0] % kSubGroupSize != 0 && facts.local[1] * facts.local[2] != 1)
    return gang_of_short_rows(facts);
  const std::array<bool, 3> used = used_dimensions(kernel);
  std::array<size_t, 3> sides{};
  for (unsigned d = 0; d < 3; ++d) {
    const size_t of_range = facts.short_side[d] != 0 ? facts.short_side[d] : kMostLanes;
    sides[d] = is_regrouped ? of_range : is_sized ? facts.local[d] : used[1] ? kVectorLanes : 2 * kVectorLanes;
  }

  Gang gang;
  Profile profile;
  for (unsigned d = 0; d < 3; ++d) {
    const bool is_too_short = sides[d] < kFewestLanes && sides[d] < std::ranges::max(sides);
    if (d > 0 && (has_sub_groups || !used[d] || is_too_short || (!is_sized && !is_regrouped))) continue;
    const unsigned row_dimension = d != 0 ? 0 : used[1] || !used[2] ? 1 : 2;
    const Gang trial{
        .lane_dimension = d, .row_dimension = row_dimension, .lanes = kVectorLanes, .rows = 2, .narrow = facts.narrow};
    Profile found = Profiler(kernel, trial, facts.disjoint).profile;
    if (is_too_short) found.gather_cost = std::numeric_limits<double>::infinity();
    if (d > 0 && found.gather_cost * 2 >= profile.gather_cost) continue;
    gang = trial;
    profile = found;
  }

  const size_t fewest = has_sub_groups ? kSubGroupSize : kFewestLanes;
  const bool wants_rows = profile.shares_loads && used[gang.row_dimension] && !has_sub_groups;
  // A tile of a row walk serves every row, and each lane of it is a stream for the prefetcher to follow.
  const size_t vector_lanes = std::max(kFewestLanes, vector_bits / 32);
  const size_t limit = std::max(
      fewest,
      profile.has_row_walk
          ? kVectorLanes
          : std::min(profile.block, std::max(kVectorLanes, std::min<size_t>(profile.vectors, 4) * vector_lanes)));
  gang.lanes =
      lanes_to_fill(sides[gang.lane_dimension], fewest, vector_bits < 512 && wants_rows ? kVectorLanes : limit);
  // CPUs with narrower vectors also have half as many registers.
  const size_t vectors = std::min<size_t>(profile.vectors, vector_bits < 512 ? 8 : 16);
  gang.rows = wants_rows ? std::max<size_t>(1, vectors * vector_lanes / std::max(gang.lanes, vector_lanes)) : 1;
  gang.rows = std::min(gang.rows, is_sized || is_regrouped ? std::bit_floor(sides[gang.row_dimension]) : 4);
  gang.groups_are_full = is_sized;
  for (unsigned d = 0; d < 3; ++d) gang.group[d] = is_regrouped ? gang.extent(d) : facts.local[d];
  return gang;
}

}  // namespace kernport::openmp
