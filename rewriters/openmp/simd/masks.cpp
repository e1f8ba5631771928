#include "rewriters/openmp/simd/masks.h"

#include <algorithm>
#include <span>

#include "kernport/lanes.h"
#include "rewriters/openmp/simd/accesses.h"
#include "rewriters/openmp/simd/isolate.h"
#include "translator/analysis/access.h"
#include "translator/analysis/waiting.h"
#include "translator/passes/rename_registers.h"

namespace kernport::openmp {

using namespace ir;

namespace {

/// A larger branch is worth skipping when no lane takes it.
constexpr size_t kLargestBranchInLaneLoop = 100;

ExprPtr both(const ExprPtr& mask, const ExprPtr& condition) {
  return mask ? binary(Op::And, mask, condition) : condition;
}

/// The lanes of `mask` that are not in `part`, which has no others. g++ 12 crashes on `mask && !part`.
ExprPtr without(const ExprPtr& mask, const ExprPtr& part) {
  return mask ? binary(Op::NotEqual, mask, part) : unary(Op::Not, part);
}

void add_guarded(const ExprPtr& mask, Stmt stmt, Block& out) {
  if (!mask) return out.push_back(std::move(stmt));
  const Location location = stmt.location;
  out.push_back(if_then(mask, {std::move(stmt)}));
  out.back().location = location;
}

/// Turns divided control flow into masks. A subclass says what counts as divided, and masks the rest.
class Unifier {
 public:
  Unifier(Module& module, Shapes& shapes) : module_(module), shapes_(shapes) {}
  Unifier(const Unifier&) = delete;
  virtual ~Unifier() = default;

  Block run(const Block& body) { return unify(body, {}); }

 protected:
  struct Context {
    ExprPtr mask;       // null where all are on
    ExprPtr loop_mask;  // of the innermost loop, if that is divided
  };

  virtual bool divides(const Shape& shape) const = 0;
  /// Whether `stmt` is masked as a whole.
  virtual bool is_leaf(const Stmt& stmt, const Context& context) const = 0;
  virtual void add_leaf(const Stmt& stmt, const ExprPtr& mask, Block& out) = 0;
  virtual ExprPtr any(const ExprPtr& mask, Block& out) = 0;

  Module& module_;
  Shapes& shapes_;

 private:
  ExprPtr new_mask(const char* name, const ExprPtr& value, const Shape& shape, Block& out) {
    const ExprPtr mask = Builder(module_, out).temporary(name, bool_type(), value);
    shapes_.define(mask->variable, mix(shape, shapes_.of(value)));
    return mask;
  }

  void break_if_none(const ExprPtr& mask, Block& out) {
    const ExprPtr some = any(mask, out);
    out.push_back(if_then(unary(Op::Not, some), {jump(StmtKind::Break)}));
  }

  void add_branch(const ExprPtr& mask, std::span<const Stmt> body, const Context& context, Block& out) {
    if (body.empty()) return;
    const ExprPtr some = any(mask, out);
    out.push_back(if_then(some, unify(body, {mask, context.loop_mask})));
  }

  void unify_if(const Stmt& stmt, const Context& context, Block& out) {
    const bool only_breaks = stmt.other.empty() && stmt.body.size() == 1 && stmt.body[0].kind == StmtKind::Break;
    if (only_breaks) {
      const ExprPtr leaves = context.mask == context.loop_mask ? stmt.value : both(context.mask, stmt.value);
      return out.push_back(assign(context.loop_mask, both(context.loop_mask, unary(Op::Not, leaves))));
    }
    const ExprPtr taken = new_mask("taken", both(context.mask, stmt.value), {}, out);
    const ExprPtr not_taken =
        stmt.other.empty() ? nullptr : new_mask("not_taken", without(context.mask, taken), {}, out);
    add_branch(taken, stmt.body, context, out);
    add_branch(not_taken, stmt.other, context, out);
  }

  void unify_loop(const Stmt& stmt, const Context& context, Block& out) {
    const ExprPtr looping =
        new_mask("looping", context.mask ? context.mask : boolean(true), shapes_.of_loop(stmt), out);
    Block body;
    if (int_value(stmt.value) != 1) body.push_back(assign(looping, both(looping, stmt.value)));
    break_if_none(looping, body);
    append(body, unify(stmt.body, {looping, looping}));
    if (jumps_out(stmt.body, StmtKind::Break) && needs_a_live_lane(stmt.other)) break_if_none(looping, body);
    append(body, unify(stmt.other, {looping, looping}));
    out.push_back(loop(boolean(true), std::move(body)));
  }

  bool needs_a_live_lane(std::span<const Stmt> block) const {
    return std::ranges::any_of(block, [&](const Stmt& stmt) {
      return shapes_.registers().of(stmt.target) == nullptr || !stmt.value || may_fault(stmt.value);
    });
  }

  void unify_statement(const Stmt& stmt, const Context& context, Block& out) {
    if (stmt.kind == StmtKind::Break) {
      if (!context.loop_mask || context.mask == context.loop_mask) return out.push_back(stmt);
      return out.push_back(assign(context.loop_mask, without(context.loop_mask, context.mask)));
    }
    if (stmt.kind == StmtKind::If && divides(shapes_.of(stmt.value))) return unify_if(stmt, context, out);
    if (stmt.kind == StmtKind::Loop && divides(shapes_.of_loop(stmt))) return unify_loop(stmt, context, out);
    const Context inner{context.mask, stmt.kind == StmtKind::Loop ? nullptr : context.loop_mask};
    out.push_back({.kind = stmt.kind,
                   .value = stmt.value,
                   .name = stmt.name,
                   .body = unify(stmt.body, inner),
                   .other = unify(stmt.other, inner)});
  }

  Block unify(std::span<const Stmt> block, const Context& context) {
    Block out;
    for (size_t i = 0; i < block.size(); ++i) {
      const Stmt& stmt = block[i];
      if (is_leaf(stmt, context)) {
        add_leaf(stmt, context.mask, out);
        continue;
      }
      Block unified;
      unify_statement(stmt, context, unified);
      unified.front().comment = stmt.comment;
      const std::span<const Stmt> rest = block.subspan(i + 1);
      const bool thins_out = context.loop_mask && !rest.empty() && jumps_out(stmt, StmtKind::Break);
      const bool is_nested = context.mask != context.loop_mask;
      if (thins_out && is_nested) {
        unified.push_back(assign(context.mask, both(context.mask, context.loop_mask)));
        add_branch(context.mask, rest, context, unified);
        i = block.size();
      } else if (thins_out && needs_a_live_lane(rest)) {
        break_if_none(context.mask, unified);
      }
      locate(unified, stmt.location);
      append(out, std::move(unified));
    }
    return out;
  }
};

class GroupUnifier : public Unifier {
 public:
  using Unifier::Unifier;

  bool has_changed = false;

 private:
  bool divides(const Shape& shape) const override { return shape.differs_in_group(); }

  bool is_leaf(const Stmt& stmt, const Context& /*context*/) const override {
    return is_barrier(stmt) || (!contains(stmt, is_barrier) && !jumps_out(stmt, StmtKind::Break));
  }

  void add_leaf(const Stmt& stmt, const ExprPtr& mask, Block& out) override {
    const Variable* variable = shapes_.registers().of(stmt.target);
    // A new Linear value harms no work-item that is off, and would become Varying under the mask.
    const bool is_harmless =
        variable != nullptr && stmt.value &&
        (!shapes_.of(variable).differs_in_group() || (stmt.kind == StmtKind::Declare && !may_fault(stmt.value)));
    if (!mask || is_barrier(stmt) || is_harmless || (stmt.kind == StmtKind::Declare && !stmt.value))
      return out.push_back(stmt);
    Stmt guarded = stmt;
    if (stmt.kind == StmtKind::Declare) {
      out.push_back(declare(stmt.target->variable));
      guarded.kind = StmtKind::Assign;
    }
    const bool extends_guard = !out.empty() && out.back().kind == StmtKind::If && out.back().value == mask;
    add_guarded(extends_guard ? nullptr : mask, std::move(guarded), extends_guard ? out.back().body : out);
  }

  ExprPtr any(const ExprPtr& mask, Block& out) override {
    has_changed = true;
    return Builder(module_, out).temporary("any_" + mask->variable->name, bool_type(), across(kGroupAny, mask));
  }
};

class GangUnifier : public Unifier {
 public:
  using Unifier::Unifier;

 private:
  bool divides(const Shape& shape) const override { return shape.differs_in_gang(); }

  bool is_leaf(const Stmt& stmt, const Context& context) const override {
    if (stmt.target || stmt.kind == StmtKind::Call || stmt.name == kOneLaneAtATime) return true;
    if (stmt.kind != StmtKind::If || !divides(shapes_.of(stmt.value)) || node_count(stmt) > kLargestBranchInLaneLoop)
      return false;
    const Shape level = mix(shapes_.of_work(stmt), context.mask ? shapes_.of(context.mask) : Shape{});
    std::unordered_set<const Variable*> declared;
    return !contains(stmt, [&](const Stmt& inner) {
      if (inner.kind == StmtKind::Declare && shapes_.registers().of(inner.target) != nullptr)
        declared.insert(inner.target->variable);
      return !fits_in_lane_loop(inner, level, declared);
    });
  }

  /// Whether `stmt` may be repeated across `level`, although it needs less.
  bool fits_in_lane_loop(const Stmt& stmt, const Shape& level,
                         const std::unordered_set<const Variable*>& declared) const {
    if (stmt.kind == StmtKind::If) return !reads_volatile(stmt.value);
    if (stmt.kind != StmtKind::Assign && stmt.kind != StmtKind::Declare) return false;
    if (is_lanes_call(stmt, shapes_) || place_qualifiers(*stmt.target).is_volatile ||
        (stmt.value && reads_volatile(stmt.value)))
      return false;
    const Shape own = shapes_.of_work(stmt);
    if (!declared.contains(stmt.target->variable)) {
      const Variable* variable = place_root(*stmt.target).variable;
      return variable != nullptr && variable->is_private() ? own.covers(level)
                                                           : own.differs_by_lane() || !level.differs_by_lane();
    }
    return !stmt.value || !may_fault(stmt.value) || own.differs_by_lane() || !level.differs_by_lane();
  }

  /// Such a store must not be masked: under a mask with rows, it would be repeated on an array that has none.
  bool is_harmless_part_store(const Stmt& stmt) const {
    return stmt.kind == StmtKind::Assign && place_qualifiers(*stmt.target).space == AddressSpace::Private &&
           !is_computed_place(*stmt.target) && !may_fault(stmt.value) && !shapes_.must_preserve(stmt) &&
           !shapes_.registers().is_address_taken(place_root(*stmt.target).variable);
  }

  /// What must hold for work of the shape `level` to run under `mask`, or null.
  ExprPtr guard_for(const Shape& level, const ExprPtr& mask) const {
    if (level.differs_by_lane()) return mask;
    const Shape shape = shapes_.of(mask);
    if (!level.per_row || !shape.per_row) return nullptr;
    return shape.differs_by_lane() ? across(kRowAny, mask) : mask;
  }

  /// `value` as a variable of the given shape, which the gang keeps in an array. Lanes that are off get `idle`.
  ExprPtr as_array(const ExprPtr& value, const Shape& shape, const ExprPtr& mask, const ExprPtr& idle, Block& out) {
    const Shape own = shapes_.of(value);
    if (shapes_.registers().of(value) != nullptr && own.lanes == Lanes::Varying && own.per_row == shape.per_row)
      return value;
    const ExprPtr array =
        Builder(module_, out).temporary("operand", value->type, mask && idle ? select(mask, value, idle) : value);
    shapes_.define(array->variable, shape);
    return array;
  }

  /// An operation on whole lane arrays.
  void add_gang_call(Stmt stmt, const ExprPtr& mask, Block& out) {
    const Shape shape = shapes_.of_work(stmt);
    const auto operand = [&](const ExprPtr& value) {
      return as_array(value, shape, mask, may_fault(value) ? zero(value->type) : nullptr, out);
    };
    if (is_run(stmt)) {
      const ExprPtr idle = builtin("idle_run", pointer_type(void_type(), {}), {});
      const int64_t stride = shapes_.of(stmt.args[0]).stride;
      const auto size = static_cast<int64_t>(stmt.target->type->size);
      const bool is_strided = !mask && stmt.target->type->count == 1 && stride > 0 &&
                              stride <= kMostInterleaved * size && stride % size == 0 &&
                              shapes_.gang().lanes * size % kRunBytes == 0;
      if (!is_strided) stmt.args[0] = as_array(cast(idle->type, stmt.args[0]), shape, mask, idle, out);
    } else if (stmt.kind == StmtKind::Call) {
      for (size_t i = is_sub_group_call(stmt) ? 0 : 1; i < stmt.args.size(); ++i) stmt.args[i] = operand(stmt.args[i]);
      if (mask) stmt.value = operand(mask);
      if (!is_sub_group_call(stmt)) stmt.name = intern(std::string(kCombined) + std::string(stmt.name));
    } else {
      stmt.value = map_args(stmt.value, operand);
      stmt.name = kLanesCall;
    }
    out.push_back(std::move(stmt));
  }

  void add_leaf(const Stmt& source, const ExprPtr& mask, Block& out) override {
    Stmt stmt = source;
    if (is_sub_group_call(stmt) || is_run(stmt) || is_combined_atomic(stmt, shapes_) || is_lanes_call(stmt, shapes_))
      return add_gang_call(std::move(stmt), mask, out);
    if (!mask || is_barrier(stmt) || (stmt.kind == StmtKind::Declare && !stmt.value))
      return out.push_back(std::move(stmt));
    const ExprPtr guard = is_harmless_part_store(source) ? nullptr : guard_for(shapes_.of_work(stmt), mask);
    // What a loop's test proves of its counter does not hold in lanes that have failed it.
    if (stmt.kind == StmtKind::Assign && stmt.value->cannot_wrap && shapes_.of(stmt.value).differs_in_gang()) {
      stmt.value = binary(stmt.value->op, stmt.value->args[0], stmt.value->args[1]);
    }
    if (stmt.value && stmt.target && stmt.target->op == Op::Variable && stmt.target->variable->is_private()) {
      const bool preserves =
          shapes_.must_preserve(source) || shapes_.registers().is_address_taken(stmt.target->variable);
      const bool is_new = stmt.kind == StmtKind::Declare;
      if (guard && (preserves || may_fault(stmt.value)))
        stmt.value = select(guard, stmt.value, preserves && !is_new ? stmt.target : zero(stmt.target->type));
    } else if (stmt.kind == StmtKind::If) {
      if (!stmt.other.empty()) return add_guarded(mask, std::move(stmt), out);
      stmt.value = both(mask, stmt.value);
    } else {
      return add_guarded(guard, std::move(stmt), out);
    }
    out.push_back(std::move(stmt));
  }

  ExprPtr any(const ExprPtr& mask, Block& /*out*/) override { return across(kGangAny, mask); }
};

}  // namespace

void unify_group_flow(Module& module, Function& kernel, const Gang& gang) {
  // A variable that is assigned under a new flag may become varying, and divide a loop that was uniform.
  for (bool has_changed = true; has_changed;) {
    Shapes shapes(kernel, gang);
    GroupUnifier unifier(module, shapes);
    Block body = unifier.run(kernel.body);
    has_changed = unifier.has_changed;
    if (!has_changed) return;
    kernel.body = std::move(body);
    rename_registers(module, kernel);
  }
}

void unify_gang_flow(Module& module, Function& kernel, Shapes& shapes) {
  kernel.body = GangUnifier(module, shapes).run(kernel.body);
}

}  // namespace kernport::openmp
