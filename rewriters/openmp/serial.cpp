#include "rewriters/openmp/serial.h"

#include <fmt/core.h>

#include <map>

#include "rewriters/openmp/scratch.h"
#include "translator/analysis/waiting.h"
#include "translator/ir/walk.h"
#include "translator/passes/inline_calls.h"
#include "translator/passes/remove_jumps.h"
#include "translator/passes/rename_registers.h"
#include "translator/passes/simplify.h"

namespace kernport::openmp {

using namespace ir;

namespace {

constexpr size_t kLightNodes = 40'000;
constexpr size_t kLargestCalleeFrame = kStackBudget / 4;

/// Whether a statement that passes `test` is in some code or in what that calls.
class Search {
 public:
  explicit Search(StmtTest test) : test_(std::move(test)) {}

  template <class Code>
  bool in(const Code& code) {
    return contains(code, [&](const Stmt& stmt) {
      if (test_(stmt)) return true;
      if (stmt.callee == nullptr) return false;
      if (!known_.contains(stmt.callee)) known_[stmt.callee] = in(stmt.callee->body);
      return known_[stmt.callee];
    });
  }

 private:
  StmtTest test_;
  std::map<const Function*, bool> known_;
};

bool is_label(const Stmt& stmt) { return stmt.kind == StmtKind::Label; }

/// Puts a return and a label wherever a work-item may have to let the others run.
class Pauses {
 public:
  Pauses(Module& module, Version& version)
      : module_(module),
        version_(version),
        progress_(module.new_variable("progress", pointer_type(opaque_type("Progress"), {}))),
        own_(address_of(index(ref(progress_), linear_id()))),
        exchanges_(module, "exchanges", "SubGroupExchange") {}

  static ExprPtr linear_id() { return builtin("get_local_linear_id", uint_type(64), {}); }

  void insert(Block& body, Search& observes, bool source_has_labels) {
    const bool labels_may_spin = source_has_labels && observes.in(body);
    expand(body, [&](Stmt stmt, Block& out) {
      if (is_barrier(stmt)) return pause("wait_for_group", out);
      if (is_sub_group_call(stmt)) return exchange(stmt, out);
      if (stmt.kind == StmtKind::Loop) {
        // Lanes that skipped an operation must not start the next trip before those that wait at it.
        const bool has_exchange =
            contains(stmt, [](const Stmt& s) { return is_builtin_call(s, "wait_for_sub_group"); });
        if (has_exchange || observes.in(stmt)) pause(has_exchange ? "wait_for_sub_group" : "give_way", stmt.other);
      }
      const bool may_spin = labels_may_spin && is_label(stmt);
      out.push_back(std::move(stmt));
      if (may_spin) pause("give_way", out);
    });
  }

  bool any() const { return !resume_.body.empty(); }

  /// Moves the variables to a frame for each work-item, and starts the function with a jump to where it paused.
  void make_resumable() {
    Block declarations;
    hoist_all_declarations(version_.function.body, declarations);
    ScratchRecord frames(module_, "frames", "Frame");
    for (Stmt& stmt : declarations) {
      if (stmt.target->variable->is_private()) stmt = frames.alias(stmt.target->variable, linear_id());
    }
    resume_.value = builtin("resume_point", int_type(), {own_});
    declarations.push_back(std::move(resume_));
    append(declarations, std::move(version_.function.body));
    version_.function.body = std::move(declarations);

    ExprPtr items = size_constant(1);
    for (unsigned d = 0; d < 3; ++d) items = binary(Op::Multiply, items, query("get_enqueued_local_size", d));
    version_.scratch.push_back({progress_, binary(Op::Multiply, items, builtin("progress_bytes", uint_type(64), {}))});
    frames.reserve(items, version_);
    exchanges_.reserve(binary(Op::Add, sub_group_of(items), size_constant(1)), version_);
    version_.unit = Version::Unit::ResumableItem;
  }

 private:
  static ExprPtr sub_group_of(const ExprPtr& id) { return binary(Op::Divide, id, size_constant(kSubGroupSize)); }

  void pause(std::string_view how, Block& out) {
    const ExprPtr point = constant(int_type(), static_cast<int64_t>(resume_.body.size()) + 1);
    const std::string label = fmt::format("resume {}", point->bits);
    resume_.body.push_back({.kind = StmtKind::Case, .value = point, .body = {jump(StmtKind::Goto, label)}});
    append(out, {call_builtin(how, {own_, point}), jump(StmtKind::Return), jump(StmtKind::Label, label)});
  }

  /// Each lane leaves its operands and waits. The first to go on does the operation for all.
  void exchange(const Stmt& call, Block& out) {
    if (!call.target) return pause("wait_for_sub_group", out);
    const ExprPtr lane = cast(uint_type(), binary(Op::Remainder, linear_id(), size_constant(kSubGroupSize)));
    const auto new_slots = [&](const char* name, TypePtr type) {
      return exchanges_.add({.name = name, .type = array_type(type, kSubGroupSize)}, sub_group_of(linear_id()));
    };
    const ExprPtr results = new_slots("results", call.target->type);
    const ExprPtr active = builtin("active_lanes", uint_type(), {own_});
    std::vector<ExprPtr> arguments{address_of(part(results, 0)), active};
    for (const ExprPtr& operand : call.args) {
      const ExprPtr slots = new_slots("operands", operand->type);
      out.push_back(assign(index(slots, lane), operand));
      arguments.push_back(address_of(part(slots, 0)));
    }
    pause("wait_for_sub_group", out);
    const ExprPtr is_first = binary(Op::Equal, builtin("ctz", uint_type(), {active}), lane);
    out.push_back(if_then(is_first, {call_builtin(call.name, std::move(arguments))}));
    out.push_back(assign(call.target, index(results, lane)));
  }

  Module& module_;
  Version& version_;
  Variable* progress_;
  ExprPtr own_;
  ScratchRecord exchanges_;
  Stmt resume_{.kind = StmtKind::Switch};
};

bool needs_scratch(const Function& function) {
  size_t bytes = 0;
  bool has_local = false;
  visit(function.body, [&](const Stmt& stmt) {
    if (stmt.kind != StmtKind::Declare) return;
    bytes += stmt.target->type->is_aggregate() ? stmt.target->type->size : 0;
    has_local |= !stmt.target->variable->is_private();
  });
  return has_local || bytes > kLargestCalleeFrame;
}

}  // namespace

Version lower_serially(Module& module, const Function& kernel) {
  Version version{.unit = Version::Unit::Item, .function = kernel, .summary = "one work-item at a time"};
  Function& function = version.function;
  Search observes(observes_others);
  const auto may_spin = [&](const Function& code) { return contains(code.body, is_label) && observes.in(code.body); };
  Search must_inline([&](const Stmt& stmt) {
    return is_barrier(stmt) || is_sub_group_call(stmt) || (stmt.kind == StmtKind::Loop && observes.in(stmt)) ||
           (stmt.callee != nullptr && (needs_scratch(*stmt.callee) || may_spin(*stmt.callee)));
  });
  const bool has_labels = Search(is_label).in(function.body);
  inline_calls(module, function, [&](const Function& callee) {
    return needs_scratch(callee) || may_spin(callee) || must_inline.in(callee.body);
  });
  simplify(function.body);
  version.light_items = is_straight(function) ? kLightNodes / (node_count(function.body) + 1) : 0;

  Pauses pauses(module, version);
  pauses.insert(function.body, observes, has_labels);
  if (pauses.any()) {
    copy_assigned_parameters(module, function);
    pauses.make_resumable();
  }
  move_to_scratch(module, version);
  return version;
}

}  // namespace kernport::openmp
