#include "rewriters/opencl/lockstep.h"

#include <algorithm>
#include <utility>

#include "rewriters/opencl/calls.h"
#include "rewriters/opencl/divergence.h"
#include "translator/frontend/unsupported.h"
#include "translator/passes/inline_calls.h"
#include "translator/passes/remove_jumps.h"

namespace kernport::opencl {

using namespace ir;

namespace {

constexpr size_t kLargestBlock = 1024;

bool exchanges_values(const Stmt& stmt) {
  return is_builtin_call(stmt, "cuda_shuffle") || is_builtin_call(stmt, "cuda_ballot");
}
bool synchronizes(const Stmt& stmt) { return is_warp_operation(stmt) || is_builtin_call(stmt, "barrier"); }

/// CUDA lets lanes in two branches meet in one operation. Here each branch would have its own.
void reject_joined_branches(const Function& kernel, const Divergence& divergence) {
  const auto needs_whole_warp = [](const Stmt& stmt) {
    return is_warp_operation(stmt) && int_value(stmt.args[0]) == 0xFFFFFFFF;
  };
  visit(kernel.body, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::If && contains(stmt.body, needs_whole_warp) && contains(stmt.other, needs_whole_warp) &&
        divergence.splits_warps(stmt.value)) {
      throw UnsupportedError(
          {{&unsupported_feature("divergent-warps"), stmt.location, "a full mask in both branches"}});
    }
  });
}

class Predicator {
 public:
  Predicator(Module& module, const Divergence& divergence) : module_(module), divergence_(divergence) {}

  bool has_changed = false;
  Variable* exchange = nullptr;

  /// `active` is null where all work-items are. A Break clears the flags `left_by_break`, if there are any.
  Block lower(Block block, const ExprPtr& active, const std::vector<ExprPtr>& left_by_break) {
    Block out;
    Block run;
    for (Stmt& stmt : block) {
      if (!contains(stmt, synchronizes)) {
        run.push_back(std::move(stmt));
        continue;
      }
      guard(std::exchange(run, {}), active, left_by_break, out);
      if (stmt.kind == StmtKind::Call) {
        lower_call(std::move(stmt), active, out);
      } else if (stmt.kind == StmtKind::Scope || (!active && !divergence_.diverges(stmt))) {
        stmt.body = lower(std::move(stmt.body), active, left_by_break);
        stmt.other = lower(std::move(stmt.other), active, left_by_break);
        out.push_back(std::move(stmt));
      } else if (stmt.kind == StmtKind::If) {
        lower_if(std::move(stmt), active, left_by_break, out);
      } else {
        lower_loop(std::move(stmt), active, out);
      }
    }
    guard(std::move(run), active, left_by_break, out);
    return out;
  }

 private:
  static ExprPtr both(const ExprPtr& active, const ExprPtr& condition) {
    return active ? binary(Op::And, active, condition) : condition;
  }

  ExprPtr flag(const char* name, const ExprPtr& value, Block& out) {
    has_changed = true;
    return Builder(module_, out).temporary(name, bool_type(), value);
  }

  ExprPtr exchange_address() {
    has_changed = true;
    if (exchange == nullptr)
      exchange = module_.new_variable("exchange", array_type(uint_type(), kLargestBlock), {AddressSpace::Local});
    return address_of(part(ref(exchange), 0));
  }

  static void clear_at_breaks(Block& block, const std::vector<ExprPtr>& flags) {
    for (Stmt& stmt : block) {
      if (stmt.kind == StmtKind::Break) {
        Block leave;
        for (const ExprPtr& each : flags) leave.push_back(assign(each, boolean(false)));
        leave.push_back(stmt);
        stmt = scope(std::move(leave));
      } else if (stmt.kind != StmtKind::Loop) {
        clear_at_breaks(stmt.body, flags);
        clear_at_breaks(stmt.other, flags);
      }
    }
  }

  /// Adds statements that do not synchronize, for the active work-items only.
  static void guard(Block run, const ExprPtr& active, const std::vector<ExprPtr>& left_by_break, Block& out) {
    if (!active) return append(out, std::move(run));
    Block guarded;
    for (Stmt& stmt : run) {
      if (stmt.kind == StmtKind::Declare) {
        out.push_back(declare(stmt.target->variable));
        if (!stmt.value) continue;
        stmt.kind = StmtKind::Assign;
      }
      guarded.push_back(std::move(stmt));
    }
    if (jumps_out(guarded, StmtKind::Break)) {
      clear_at_breaks(guarded, left_by_break);
      guarded.push_back(jump(StmtKind::Break));
      guarded = {loop(boolean(true), std::move(guarded))};
    }
    if (!guarded.empty()) out.push_back(if_then(active, std::move(guarded)));
  }

  void lower_call(Stmt call, const ExprPtr& active, Block& out) {
    if (!exchanges_values(call)) {
      if (out.empty() || !is_builtin_call(out.back(), "barrier")) out.push_back(call_builtin("barrier", {}));
      return;
    }
    if (call.name == "cuda_shuffle") call.args.erase(call.args.begin());
    for (ExprPtr& arg : call.args) {
      if (active && !is_zero(arg)) arg = select(active, arg, zero(arg->type));
    }
    call.args.insert(call.args.begin(), exchange_address());
    call.name = call.name == "cuda_shuffle" ? "cuda_lockstep_shuffle" : "cuda_lockstep_ballot";
    out.push_back(std::move(call));
  }

  void lower_if(Stmt stmt, const ExprPtr& active, std::vector<ExprPtr> left_by_break, Block& out) {
    const ExprPtr taken = flag("is_active", both(active, stmt.value), out);
    const ExprPtr other = stmt.other.empty() ? nullptr : flag("is_active", both(active, unary(Op::Not, taken)), out);
    left_by_break.push_back(taken);
    append(out, lower(std::move(stmt.body), taken, left_by_break));
    left_by_break.back() = other;
    if (other) append(out, lower(std::move(stmt.other), other, left_by_break));
  }

  void lower_loop(Stmt stmt, const ExprPtr& active, Block& out) {
    const ExprPtr looping = flag("is_looping", active ? active : boolean(true), out);
    Block body{assign(looping, binary(Op::And, looping, stmt.value))};
    const ExprPtr goes_on = Builder(module_, body).temporary("goes_on", bool_type());
    body.push_back(call_builtin("cuda_lockstep_any", {exchange_address(), looping}, goes_on));
    body.push_back(if_then(unary(Op::Not, goes_on), {jump(StmtKind::Break)}));
    append(body, lower(std::move(stmt.body), looping, {looping}));
    append(body, lower(std::move(stmt.other), looping, {looping}));
    out.push_back(loop(boolean(true), std::move(body)));
  }

  Module& module_;
  const Divergence& divergence_;
};

}  // namespace

bool is_warp_operation(const Stmt& stmt) { return exchanges_values(stmt) || is_builtin_call(stmt, "cuda_sync_warp"); }

std::optional<Function> lockstep_version(Module& module, const Function& kernel) {
  if (!reaches(kernel, synchronizes)) return std::nullopt;
  Function version = kernel;
  Block shared;
  std::erase_if(version.body, [&](const Stmt& stmt) {
    const bool is_shared = stmt.kind == StmtKind::Declare && !stmt.target->variable->is_private();
    if (is_shared) shared.push_back(stmt);
    return is_shared;
  });
  const auto returns = [](const Stmt& stmt) { return stmt.kind == StmtKind::Return; };
  const bool uses_warps = reaches(kernel, is_warp_operation);
  inline_calls(module, version, [](const Function& callee) { return reaches(callee, synchronizes); });
  remove_jumps(module, version);
  if (contains(version.body, [](const Stmt& stmt) { return stmt.kind == StmtKind::Goto; })) {
    version.body.clear();
    return uses_warps || contains(kernel.body, returns) ? std::optional(version) : std::nullopt;
  }

  const Divergence divergence(version);
  reject_joined_branches(version, divergence);
  Predicator predicator(module, divergence);
  Block body = predicator.lower(std::move(version.body), nullptr, {});
  if (!predicator.has_changed && !uses_warps) return std::nullopt;
  if (predicator.exchange != nullptr) shared.push_back(declare(predicator.exchange));
  append(shared, std::move(body));
  version.body = std::move(shared);
  return version;
}

}  // namespace kernport::opencl
