#include "rewriters/openmp/simd/regions.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "rewriters/openmp/scratch.h"
#include "rewriters/openmp/simd/shapes.h"
#include "translator/analysis/access.h"
#include "translator/analysis/waiting.h"
#include "translator/passes/rename_registers.h"
#include "translator/passes/simplify.h"

namespace kernport::openmp {

using namespace ir;

namespace {

constexpr size_t kLargestRecomputed = 40;

ExprPtr lane_exists(const Gang& gang) {
  ExprPtr exists = boolean(true);
  for (const unsigned dimension : {gang.lane_dimension, gang.row_dimension}) {
    const size_t extent = gang.extent(dimension);
    if (extent == 1 || (gang.groups_are_full && gang.group[dimension] % extent == 0)) continue;
    const ExprPtr size =
        gang.groups_are_full ? size_constant(gang.group[dimension]) : query("get_local_size", dimension);
    exists = binary(Op::And, exists,
                    binary(Op::Less, cast(int_type(), query("get_local_id", dimension)), cast(int_type(), size)));
  }
  return simplify(exists);
}

Block where_lanes_exist(Block body, const Gang& gang) {
  const ExprPtr exists = lane_exists(gang);
  if (int_value(exists) || body.empty()) return body;
  Block guarded{if_then(exists, std::move(body))};
  guarded[0].name = kExists;
  guarded[0].location = guarded[0].body[0].location;
  return guarded;
}

class RegionFormer {
 public:
  RegionFormer(Module& module, Function& kernel, const Gang& gang)
      : module_(module), kernel_(kernel), gang_(gang), shapes_(kernel, gang) {}

  void run() {
    kernel_.body = cut(std::move(kernel_.body));
    find_crossings(kernel_.body);
    find_results();
    expand(kernel_.body, [&](Stmt stmt, Block& out) {
      if (stmt.name == kEachGang) return close(std::move(stmt), out);
      out.push_back(std::move(stmt));
    });
    append(declarations_, std::move(kernel_.body));
    kernel_.body = std::move(declarations_);
  }

 private:
  bool is_shared(const Variable* variable) const {
    return shapes_.registers().contains(variable) && !shapes_.of(variable).differs_in_group();
  }

  /// Whether `stmt` can run once for the group, before the statements in `open`.
  bool can_run_for_group(const Stmt& stmt, const Block& open,
                         const std::unordered_set<const Variable*>& written) const {
    if (stmt.kind == StmtKind::Call || !stmt.target || shapes_.of_work(stmt).differs_in_group()) return false;
    if (!is_shared(stmt.target->variable)) return !stmt.value && !stmt.target->variable->is_private();
    if (open.empty() || !stmt.value) return true;
    return stmt.kind == StmtKind::Declare && !shapes_.registers().reads_memory(stmt.value) &&
           !contains(stmt.value, [&](const Expr& expr) { return written.contains(expr.variable); });
  }

  Variable* new_group_wide(const std::string& name, TypePtr type) {
    Variable* variable = module_.copy_variable({.name = name, .type = type, .is_pinned = true});
    declarations_.push_back(declare(variable));
    declarations_.back().name = kGroupWide;
    return variable;
  }

  void vote(Stmt stmt, Block& out) {
    const ExprPtr found = ref(new_group_wide("found", bool_type()));
    Block body;
    const ExprPtr votes =
        Builder(module_, body)
            .temporary("votes", bool_type(), binary(Op::And, stmt.value->args[0], lane_exists(gang_)));
    body.push_back(assign(found, binary(Op::Or, found, across(kGangAny, votes))));
    stmt.value = found;
    append(out, {assign(found, boolean(false)), scope(std::move(body), kEachGang), std::move(stmt)});
  }

  Block cut(Block block) {
    Block out;
    Block open;
    std::unordered_set<const Variable*> written;
    const auto end_region = [&] {
      if (!open.empty()) out.push_back(scope(std::exchange(open, {}), kEachGang));
      written.clear();
    };
    for (Stmt& stmt : block) {
      if (is_barrier(stmt)) {
        end_region();
      } else if (stmt.value && is_builtin(*stmt.value, kGroupAny)) {
        end_region();
        vote(std::move(stmt), out);
      } else if (contains(stmt, is_barrier) || jumps_out(stmt, StmtKind::Break) || has_vote(stmt)) {
        end_region();
        stmt.body = cut(std::move(stmt.body));
        stmt.other = cut(std::move(stmt.other));
        out.push_back(std::move(stmt));
      } else if (can_run_for_group(stmt, open, written)) {
        out.push_back(std::move(stmt));
      } else {
        written.merge(written_variables(stmt));
        open.push_back(std::move(stmt));
      }
    }
    end_region();
    return out;
  }

  static bool has_vote(const Stmt& construct) {
    return contains(construct, [](const Stmt& stmt) { return stmt.value && is_builtin(*stmt.value, kGroupAny); });
  }

  void note_use(const Variable* variable, const Stmt* region) {
    if (variable == nullptr || variable->is_pinned || variable->qualifiers.space == AddressSpace::Constant) return;
    const bool is_elsewhere = homes_.try_emplace(variable, region).first->second != region;
    // A pointer can carry a variable into a region that does not name it.
    if (is_elsewhere || region == nullptr || shapes_.registers().is_address_taken(variable)) crossing_.insert(variable);
  }

  void find_crossings(const Block& block) {
    for (const Variable* parameter : kernel_.parameters) note_use(parameter, nullptr);
    for (const Stmt& stmt : block) {
      if (stmt.name == kEachGang) {
        visit_exprs(stmt, [&](const ExprPtr& expr) { note_use(expr->variable, &stmt); });
        continue;
      }
      for_each_operand(stmt, [&](const ExprPtr& operand) {
        visit(operand, [&](const ExprPtr& expr) { note_use(expr->variable, nullptr); });
      });
      find_crossings(stmt.body);
      find_crossings(stmt.other);
    }
  }

  /// Lists, for each region in order, the variables that it assigns and that are read after it.
  void find_results() {
    const Liveness liveness(kernel_, shapes_.registers());
    visit(kernel_.body, [&](const Stmt& stmt) {
      if (stmt.name != kEachGang) return;
      std::erase_if(results_.emplace_back(written_variables(stmt)),
                    [&](const Variable* variable) { return !liveness.is_live_after(stmt, variable); });
    });
  }

  /// The number of nodes that computing `variable` again takes, or more than is allowed.
  size_t cost_to_recompute(const Variable* variable, size_t allowed) const {
    const ExprPtr value = shapes_.registers().fixed_value(variable);
    if (!value || !shapes_.registers().is_stable(value) || shapes_.of(variable).lanes == Lanes::Varying)
      return allowed + 1;
    size_t cost = node_count(value);
    visit(value, [&](const ExprPtr& expr) {
      if (cost > allowed || expr->variable == nullptr || !expr->variable->is_private()) return;
      // A shared variable that some region declares is not known outside it unless it crosses.
      if (is_shared(expr->variable) && crossing_.contains(expr->variable)) return;
      cost += cost_to_recompute(expr->variable, allowed - cost);
    });
    return cost;
  }

  /// One region's own copies of the variables that cross into or out of it.
  struct Copies {
    Substitution values;
    Block before;
    Block at_end;
    Block after;
  };

  ExprPtr recompute(Variable* variable, Copies& copies) {
    if (copies.values.contains(variable)) return copies.values[variable];
    const ExprPtr value = rewrite(shapes_.registers().fixed_value(variable), [&](const ExprPtr& expr) {
      const bool is_at_hand = expr->variable == nullptr || !expr->variable->is_private() ||
                              (is_shared(expr->variable) && crossing_.contains(expr->variable));
      return is_at_hand ? expr : recompute(expr->variable, copies);
    });
    copies.before.push_back(declare(module_.copy_variable(*variable), value));
    return copies.values[variable] = copies.before.back().target;
  }

  void copy(Variable* variable, bool is_written, Copies& copies) {
    const bool shared = is_shared(variable);
    if (shared && !is_written) return;
    if (!shared && cost_to_recompute(variable, kLargestRecomputed) <= kLargestRecomputed) {
      if (!is_written) recompute(variable, copies);
      return;
    }
    Variable*& kept = kept_[variable];
    if (kept == nullptr && shared) {
      kept = new_group_wide(variable->name + "_next", variable->type);
      if (homes_.at(variable) != nullptr) declarations_.push_back(declare(variable));
    } else if (kept == nullptr) {
      kept = module_.copy_variable({.name = variable->name + "_kept", .type = variable->type, .is_pinned = true});
      declarations_.push_back(declare(kept));
    }
    // Every gang starts from the shared variable's old value, so the new one waits until all have run.
    const ExprPtr own = ref(module_.copy_variable(*variable));
    copies.values[variable] = own;
    copies.before.push_back(declare(own->variable, ref(shared ? variable : kept)));
    if (!results_.front().contains(variable)) return;
    copies.at_end.push_back(assign(ref(kept), own));
    if (shared) copies.after.push_back(assign(ref(variable), ref(kept)));
  }

  void close(Stmt region, Block& out) {
    const auto written = written_variables(region);
    Copies copies;
    std::unordered_set<const Variable*> seen;
    visit_exprs(region, [&](const ExprPtr& expr) {
      const bool crosses = crossing_.contains(expr->variable) && shapes_.registers().contains(expr->variable);
      if (crosses && seen.insert(expr->variable).second) copy(expr->variable, written.contains(expr->variable), copies);
    });
    // In the region that computes it first, a variable keeps its own declaration.
    std::erase_if(copies.values,
                  [&](const auto& entry) { return written.contains(entry.first) && !kept_.contains(entry.first); });
    expand(region.body, [&](Stmt stmt, Block& body) {
      const Variable* declared = stmt.kind == StmtKind::Declare ? stmt.target->variable : nullptr;
      const bool is_memory = crossing_.contains(declared) && !shapes_.registers().contains(declared);
      if (is_memory) declarations_.push_back(declare(stmt.target->variable));
      if (is_memory || copies.values.contains(declared)) {
        if (!stmt.value) return;
        stmt.kind = StmtKind::Assign;
      }
      body.push_back(std::move(stmt));
    });
    rewrite_exprs(region.body,
                  [&](const ExprPtr& e) { return e->op == Op::Variable ? substitute(e, copies.values) : e; });
    append(copies.before, std::move(region.body));
    append(copies.before, std::move(copies.at_end));
    region.body = where_lanes_exist(std::move(copies.before), gang_);
    out.push_back(std::move(region));
    append(out, std::move(copies.after));
    results_.pop_front();
  }

  Module& module_;
  Function& kernel_;
  const Gang& gang_;
  Shapes shapes_;
  Block declarations_;
  std::deque<std::unordered_set<const Variable*>> results_;
  std::unordered_map<const Variable*, const Stmt*> homes_;
  std::unordered_set<const Variable*> crossing_;
  std::unordered_map<const Variable*, Variable*> kept_;
};

}  // namespace

void form_regions(Module& module, Function& kernel, const Gang& gang) {
  if (gang.is_whole_group()) {
    kernel.body = where_lanes_exist(std::move(kernel.body), gang);
    return;
  }
  RegionFormer(module, kernel, gang).run();
  rename_registers(module, kernel);
}

}  // namespace kernport::openmp
