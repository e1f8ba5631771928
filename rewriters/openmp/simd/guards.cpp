#include "rewriters/openmp/simd/guards.h"

#include <algorithm>
#include <utility>

#include "translator/analysis/access.h"
#include "translator/passes/simplify.h"

namespace kernport::openmp {

using namespace ir;

namespace {

void add_conjuncts(const ExprPtr& condition, std::vector<ExprPtr>& conjuncts) {
  if (condition->op != Op::And) return conjuncts.push_back(condition);
  for (const ExprPtr& side : condition->args) add_conjuncts(side, conjuncts);
}

bool gains_without_mask(const Stmt& construct) {
  return contains(construct, [](const Stmt& stmt) {
    return stmt.kind == StmtKind::Loop || stmt.kind == StmtKind::Call || (stmt.value && may_fault(stmt.value)) ||
           (stmt.target && is_computed_place(*stmt.target));
  });
}

class Versioner {
 public:
  Versioner(Module& module, const Function& kernel, const Gang& gang, Budget& budget)
      : module_(module), shapes_(kernel, gang), budget_(budget) {}

  /// Every lane of the gang reaches `block`.
  void run(Block& block) {
    Block result;
    for (Stmt& stmt : block) {
      const bool divides = stmt.value && !stmt.target && shapes_.of(stmt.value).differs_in_gang();
      const Location location = stmt.location;
      Block replacement;
      if (stmt.name == kGeneral || stmt.name == kOneLaneAtATime || stmt.target || is_left_unevenly(stmt)) {
        replacement.push_back(std::move(stmt));
      } else if (!divides) {
        run(stmt.body);
        run(stmt.other);
        replacement.push_back(std::move(stmt));
      } else if (stmt.kind == StmtKind::If) {
        version_if(std::move(stmt), replacement);
      } else {
        peel(std::move(stmt), replacement);
      }
      locate(replacement, location);
      append(result, std::move(replacement));
    }
    block = std::move(result);
  }

 private:
  bool is_left_unevenly(const Stmt& stmt) const {
    return stmt.kind == StmtKind::Loop && contains(stmt, [&](const Stmt& inner) {
             return inner.kind == StmtKind::If && jumps_out(inner, StmtKind::Break) &&
                    shapes_.of(inner.value).differs_in_gang();
           });
  }

  /// Turns `if (a) { int i = ...; if (b) ... }` into `int i = ...; if (a && b) ...`, which needs one general version.
  void merge_inner_guards(Stmt& guard, Block& before) const {
    const auto can_move = [&](const Stmt& stmt) {
      return stmt.kind == StmtKind::Declare && shapes_.registers().of(stmt.target) != nullptr &&
             (!stmt.value || !may_fault(stmt.value));
    };
    while (guard.other.empty() && !guard.body.empty()) {
      Stmt& inner = guard.body.back();
      if (inner.kind != StmtKind::If || !inner.other.empty() || !shapes_.of(inner.value).differs_in_gang()) return;
      if (!proof_for_row(inner.value, shapes_) || !std::all_of(guard.body.begin(), guard.body.end() - 1, can_move))
        return;
      Stmt merged = std::move(inner);
      guard.body.pop_back();
      append(before, std::move(guard.body));
      merged.value = binary(Op::And, guard.value, merged.value);
      merged.comment.insert(0, guard.comment);
      guard = std::move(merged);
    }
  }

  Stmt general_version(const Stmt& stmt) { return scope(clone({stmt}, module_), kGeneral); }

  void version_if(Stmt guard, Block& out) {
    merge_inner_guards(guard, out);
    std::vector<ExprPtr> conjuncts;
    add_conjuncts(guard.value, conjuncts);
    ExprPtr passes = boolean(true);
    ExprPtr unproven = boolean(true);
    bool is_divided_anyway = true;
    for (const ExprPtr& conjunct : conjuncts) {
      const ExprPtr proof = proof_for_row(conjunct, shapes_);
      (proof ? passes : unproven) = binary(Op::And, proof ? passes : unproven, proof ? proof : conjunct);
      is_divided_anyway &= !proof;
    }
    unproven = simplify(unproven);
    is_divided_anyway |= shapes_.of(unproven).differs_in_gang() && guard.name != kExists;
    const ExprPtr fails =
        guard.name == kExists ? nullptr : proof_for_row(simplify(unary(Op::Not, guard.value)), shapes_);
    const bool has_fast_version = !is_divided_anyway && gains_without_mask(guard) && budget_.spend(node_count(guard));
    const bool can_skip =
        fails && gains_without_mask(guard) && (guard.other.empty() || budget_.spend(node_count(guard.other)));
    if (!has_fast_version && !can_skip) return out.push_back(std::move(guard));

    const std::string comment = std::exchange(guard.comment, {});
    Block rest{general_version(guard)};
    if (can_skip) {
      Block skipping;
      const ExprPtr all_fail = in_every_row(fails, shapes_, Builder(module_, skipping));
      skipping.push_back(if_then(all_fail, clone(guard.other, module_), std::move(rest)));
      rest = std::move(skipping);
    }
    if (!has_fast_version) {
      rest.front().comment = comment;
      return append(out, std::move(rest));
    }
    Block fast = int_value(unproven) ? std::move(guard.body)
                                     : Block{if_then(unproven, std::move(guard.body), std::move(guard.other))};
    locate(fast, guard.location);
    run(fast);
    const ExprPtr all_pass = in_every_row(passes, shapes_, Builder(module_, out));
    out.push_back(if_then(all_pass, std::move(fast), std::move(rest)));
    out.back().comment = comment;
    out.back().location = guard.location;
  }

  /// Trips that every lane makes need no mask.
  void peel(Stmt loop, Block& out) {
    const ExprPtr proof = proof_for_row(loop.value, shapes_);
    const bool can_peel = proof && !jumps_out(loop.body, StmtKind::Break) && !jumps_out(loop.other, StmtKind::Break);
    if (!can_peel || !budget_.spend(node_count(loop))) return out.push_back(std::move(loop));
    Stmt remainder = general_version(loop);
    remainder.body[0].comment.clear();
    run(loop.body);
    Block before_test;
    const ExprPtr all_go_on = in_every_row(proof, shapes_, Builder(module_, before_test));
    sink_loop_test(loop, std::move(before_test), all_go_on);
    out.push_back(std::move(loop));
    out.push_back(std::move(remainder));
  }

  Module& module_;
  Shapes shapes_;
  Budget& budget_;
};

}  // namespace

void version_guards(Module& module, Function& kernel, const Gang& gang, Budget& budget) {
  Versioner(module, kernel, gang, budget).run(kernel.body);
  simplify(kernel.body);
}

}  // namespace kernport::openmp
