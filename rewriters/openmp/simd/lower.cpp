// The passes of the SIMD lowering, in order.
#include "rewriters/openmp/simd/lower.h"

#include <algorithm>

#include "rewriters/openmp/scratch.h"
#include "rewriters/openmp/simd/choose_gang.h"
#include "rewriters/openmp/simd/counters.h"
#include "rewriters/openmp/simd/explain.h"
#include "rewriters/openmp/simd/guards.h"
#include "rewriters/openmp/simd/isolate.h"
#include "rewriters/openmp/simd/lane_loops.h"
#include "rewriters/openmp/simd/masks.h"
#include "rewriters/openmp/simd/one_lane.h"
#include "rewriters/openmp/simd/queries.h"
#include "rewriters/openmp/simd/regions.h"
#include "rewriters/openmp/simd/row_walks.h"
#include "rewriters/openmp/simd/runs.h"
#include "rewriters/openmp/simd/speculate.h"
#include "translator/analysis/waiting.h"
#include "translator/ir/validate.h"
#include "translator/ir/walk.h"
#include "translator/passes/branches_to_selects.h"
#include "translator/passes/counted_loops.h"
#include "translator/passes/inline_calls.h"
#include "translator/passes/keep_in_registers.h"
#include "translator/passes/propagate.h"
#include "translator/passes/remove_jumps.h"
#include "translator/passes/rename_registers.h"
#include "translator/passes/simplify.h"
#include "translator/passes/split_aggregates.h"

namespace kernport::openmp {

using namespace ir;

namespace {

constexpr size_t kMostInlinedNodes = 300'000;
constexpr size_t kMostLoops = 1000;
constexpr size_t kLightNodes = 400'000;
constexpr size_t kSmallestFullGroup = 8;  // a narrower one fills no vector
constexpr int kScalarRounds = 8;
constexpr int kSpeculationRounds = 3;

std::optional<Note> find(const Function& kernel, const StmtTest& test, const char* reason) {
  std::optional<Note> note;
  visit(kernel.body, [&](const Stmt& stmt) {
    if (!note && test(stmt)) note = {stmt.location, reason};
  });
  return note;
}

class Pipeline {
 public:
  Pipeline(Module& module, const Function& kernel, const Facts& facts, const LoweringOptions& options)
      : module_(module), facts_(facts), options_(options), version_{.function = kernel}, kernel_(version_.function) {}

  std::variant<Version, Note> run() {
    if (inlined_size(kernel_) > kMostInlinedNodes)
      return Note{kernel_.location, "the kernel is too large with its calls inlined"};
    inline_calls(module_, kernel_, [](const Function&) { return true; });
    remove_jumps(module_, kernel_);
    done("removing calls and jumps");
    if (auto note = find(
            kernel_, [](const Stmt& s) { return s.kind == StmtKind::Goto; },
            "this jump goes backwards or into a block"))
      return *note;

    reduce_to_scalars();
    if (auto note = obstacle()) return *note;
    version_.assumes.disjoint = keep_in_registers(module_, kernel_, facts_.disjoint);
    rename_registers(module_, kernel_);
    done("keeping memory in registers");

    if (has_tiny_groups() && sees_groups(kernel_) && !cooperates(kernel_)) {
      hide_groups(kernel_, facts_.local);
      simplify(kernel_.body);
      std::ranges::copy(facts_.local, version_.assumes.local);
    }
    const auto gang = choose_gang(kernel_, facts_, options_.vector_bits);
    if (!gang)
      return *find(kernel_, is_sub_group_call,
                   "sub-group operations need a known local size whose rows line up with them");
    describe_launch(*gang);
    divide_among_gangs(*gang);
    specialize(*gang);
    write_loops(*gang);
    size_t loops = 0;
    visit(kernel_.body, [&](const Stmt& stmt) { loops += stmt.kind == StmtKind::Loop ? 1 : 0; });
    if (loops > kMostLoops) return Note{kernel_.location, "with so many lane loops it would take minutes to compile"};
    return std::move(version_);
  }

 private:
  void done(std::string_view step) const {
    validate(kernel_, step);
    if (options_.observer) options_.observer(step, kernel_);
  }

  /// Each step opens the way for the others: an unrolled loop makes indices constant, a split record frees a pointer.
  void reduce_to_scalars() {
    resolve_dimensions(kernel_);
    copy_assigned_parameters(module_, kernel_);
    split_copies(module_, kernel_);
    bool changed = true;
    for (int round = 0; changed && round < kScalarRounds; ++round) {
      simplify(kernel_.body);
      branches_to_selects(kernel_);
      rename_registers(module_, kernel_);
      changed = propagate(module_, kernel_);
      drop_unread(kernel_);
      changed |= unroll_for_private_arrays(module_, kernel_) || split_aggregates(module_, kernel_);
    }
    simplify(kernel_.body);
    rename_registers(module_, kernel_);
    mark_safe_steps(kernel_);
    done("splitting aggregates");
  }

  std::optional<Note> obstacle() const {
    const auto waits = [](const Stmt& stmt) {
      return stmt.kind == StmtKind::Loop && classify_exit(stmt) == LoopExit::Waits;
    };
    if (auto note = find(kernel_, waits, "this loop may wait for another work-item")) return note;
    const Registers registers(kernel_);
    const auto is_over_aligned = [&](const Stmt& stmt) {
      const Variable* variable = stmt.kind == StmtKind::Declare ? stmt.target->variable : nullptr;
      return variable != nullptr && variable->is_private() && registers.is_address_taken(variable) &&
             variable->alignment != 0 && variable->type->size % variable->alignment != 0;
    };
    return find(kernel_, is_over_aligned, "the lanes' copies of this variable would not all have its alignment");
  }

  bool has_tiny_groups() const { return facts_.local[0] != 0 && std::ranges::max(facts_.local) < kSmallestFullGroup; }

  void describe_launch(const Gang& gang) {
    version_.summary = describe(gang);
    version_.assumes.narrow = facts_.narrow;
    version_.light_items = is_straight(kernel_) ? kLightNodes / (node_count(kernel_.body) + 1) : 0;
    if (sees_groups(kernel_)) {
      std::ranges::copy(facts_.local, version_.assumes.local);
      return;
    }
    version_.group = gang.group;
    version_.assumes.short_side[gang.lane_dimension] = facts_.short_side[gang.lane_dimension];
    if (gang.lane_dimension != 0) version_.assumes.short_side[0] = facts_.short_side[0];
    // Where rows share loads, so do the tasks below one another, and the cache still has them.
    const unsigned lanes = gang.lane_dimension;
    const unsigned rows = gang.row_dimension;
    version_.order = {gang.rows > 1 ? rows : lanes, gang.rows > 1 ? lanes : rows, 3 - lanes - rows};
  }

  void divide_among_gangs(const Gang& gang) {
    fold_queries(kernel_, gang);
    while (propagate(module_, kernel_)) drop_unread(kernel_);
    rename_registers(module_, kernel_);
    copy_exit_counters(module_, kernel_, gang);
    rename_registers(module_, kernel_);
    choose_scalar_loops(kernel_, gang, facts_.disjoint);
    if (!gang.is_whole_group()) unify_group_flow(module_, kernel_, gang);
    done("unifying the group's control flow");
    form_regions(module_, kernel_, gang);
    done("cutting at barriers");
  }

  void specialize(const Gang& gang) {
    isolate(module_, kernel_, gang);  // first, so that `start[group] + id` is Linear
    Budget budget;
    version_guards(module_, kernel_, gang, budget);
    for (int round = 0; round < kSpeculationRounds && speculate_indices(module_, kernel_, gang, budget); ++round) {
      version_guards(module_, kernel_, gang, budget);
    }
    done("versioning");
    version_.assumes.disjoint |= tile_row_walks(module_, kernel_, gang, facts_.disjoint);
    version_.assumes.disjoint |= merge_neighbours(module_, kernel_, gang, facts_.disjoint);
    done("merging neighbouring accesses");
    drop_unread(kernel_);
    isolate(module_, kernel_, gang);
    done("isolating loads");
  }

  void write_loops(const Gang& gang) {
    Shapes shapes(kernel_, gang);
    version_.notes = explain(kernel_, shapes);
    unify_gang_flow(module_, kernel_, shapes);
    done("masking");
    write_lane_loops(module_, version_, shapes);
    simplify(kernel_.body);
    move_to_scratch(module_, version_);
    if (options_.observer) options_.observer("writing lane loops", kernel_);
  }

  Module& module_;
  const Facts& facts_;
  const LoweringOptions& options_;
  Version version_;
  Function& kernel_;
};

}  // namespace

std::variant<Version, Note> lower_to_lanes(Module& module, const Function& kernel, const Facts& facts,
                                           const LoweringOptions& options) {
  return Pipeline(module, kernel, facts, options).run();
}

}  // namespace kernport::openmp
