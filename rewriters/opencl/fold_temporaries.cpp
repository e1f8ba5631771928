#include <algorithm>
#include <unordered_map>

#include "rewriters/opencl/tidy.h"
#include "translator/analysis/access.h"
#include "translator/analysis/registers.h"

namespace kernport::opencl {

using namespace ir;

namespace {

bool is_effect(const Expr& expr) { return expr.op == Op::Builtin && expr.name.starts_with(kHasEffects); }
bool has_effects(const ExprPtr& expr) { return contains(expr, is_effect); }

bool is_cheap(const ExprPtr& expr) {
  return expr->op == Op::Cast ? is_cheap(expr->args[0]) : expr->args.empty() && expr->op != Op::Builtin;
}

size_t count_mentions(const ExprPtr& expr, const Variable* variable) {
  size_t count = 0;
  visit(expr, [&](const ExprPtr& node) { count += node->variable == variable ? 1 : 0; });
  return count;
}

class Folder {
 public:
  explicit Folder(const Function& function) : registers_(function) {
    visit_exprs(function.body, [&](const ExprPtr& expr) { ++mentions_[expr->variable]; });
    visit(function.body, [&](const Stmt& stmt) {
      if (stmt.target && stmt.kind != StmtKind::Declare) ++stores_[place_root(*stmt.target).variable];
    });
  }

  void fold(Block& block) {
    Block done;
    for (Stmt& stmt : block) {
      fold(stmt.body);
      fold(stmt.other);
      join_branches(stmt);
      while (!done.empty() && (joins_declaration(done.back(), stmt) || joins_condition(done.back(), stmt) ||
                               absorbs(done.back(), stmt))) {
        stmt.comment.insert(0, done.back().comment);
        done.pop_back();
      }
      done.push_back(std::move(stmt));
    }
    block = std::move(done);
  }

 private:
  static bool sets_temporary(const Block& block) {
    return block.size() == 1 && block[0].kind == StmtKind::Assign && block[0].target->variable != nullptr &&
           block[0].target->variable->location.line == 0;
  }

  /// Gives a conditional operator, and the test of a loop, their own form again once their calls are nested.
  void join_branches(Stmt& stmt) {
    if (stmt.kind == StmtKind::Loop && int_value(stmt.value) == 1 && stmt.body.size() > 1) {
      const Stmt& first = stmt.body[0];
      if (first.kind != StmtKind::If || !first.other.empty() || first.body.size() != 1 ||
          first.body[0].kind != StmtKind::Break || first.location != stmt.location)
        return;
      stmt.value = unary(Op::Not, first.value);
      stmt.body.erase(stmt.body.begin());
    }
    if (stmt.kind != StmtKind::If || !sets_temporary(stmt.body) || !sets_temporary(stmt.other)) return;
    if (!same(stmt.body[0].target, stmt.other[0].target)) return;
    stmt.kind = StmtKind::Assign;
    stmt.target = stmt.body[0].target;
    stmt.value = select(stmt.value, stmt.body[0].value, stmt.other[0].value);
    stmt.body = stmt.other = {};
    --stores_[stmt.target->variable];
    --mentions_[stmt.target->variable];
  }

  /// `bool t = a; if (t) t = b;` is `bool t = a && b;`.
  bool joins_condition(const Stmt& previous, Stmt& stmt) {
    if (previous.kind != StmtKind::Declare || !previous.value || stmt.kind != StmtKind::If) return false;
    if (!stmt.other.empty() || !sets_temporary(stmt.body) || !same(stmt.body[0].target, previous.target)) return false;
    const bool is_or = stmt.value->op == Op::Not;
    const Variable* variable = previous.target->variable;
    if ((is_or ? stmt.value->args[0] : stmt.value)->variable != variable || mentions(stmt.body[0].value, variable))
      return false;
    stmt.kind = StmtKind::Declare;
    stmt.target = previous.target;
    stmt.value = binary(is_or ? Op::Or : Op::And, previous.value, stmt.body[0].value);
    stmt.body.clear();
    --stores_[variable];
    mentions_[variable] -= 2;
    return true;
  }

  /// `T t; t = value;` is `T t = value;`.
  bool joins_declaration(const Stmt& previous, Stmt& stmt) {
    if (previous.kind != StmtKind::Declare || previous.value || stmt.kind != StmtKind::Assign) return false;
    const Variable* variable = previous.target->variable;
    if (stmt.target->variable != variable || variable->location.line != 0 || mentions(stmt.value, variable))
      return false;
    stmt.kind = StmtKind::Declare;
    --stores_[variable];
    --mentions_[variable];
    return true;
  }

  /// Whether nothing that C may evaluate before or beside `variable` in `expr` can tell when its value was computed.
  bool hides_order(const ExprPtr& expr, const Variable* variable) const {
    if (!mentions(expr, variable)) {
      const auto is_call = [](const Expr& node) { return node.op == Op::Builtin && !node.name.starts_with("get_"); };
      return !registers_.reads_memory(expr) && !contains(expr, is_call);
    }
    if (expr->op == Op::Select || expr->op == Op::And || expr->op == Op::Or) {
      return mentions(expr->args[0], variable) && hides_order(expr->args[0], variable);
    }
    return std::ranges::all_of(expr->args, [&](const ExprPtr& arg) { return hides_order(arg, variable); });
  }

  bool keeps_order(const Stmt& stmt, const Variable* variable, const ExprPtr& value) const {
    bool is_kept = true;
    if (has_effects(value)) {
      const auto check = [&](const ExprPtr& operand) {
        is_kept = is_kept && hides_order(operand, variable);
        return operand;
      };
      if (stmt.target) map_address(stmt.target, check);
      if (stmt.value) check(stmt.value);
      std::ranges::for_each(stmt.args, check);
      return is_kept;
    }
    // A value must be read before the effects, as it is if it is in the arguments of each.
    for_each_operand(stmt, [&](const ExprPtr& operand) {
      visit(operand, [&](const ExprPtr& node) {
        is_kept = is_kept && (!is_effect(*node) || count_mentions(node, variable) + 1 == mentions_.at(variable));
      });
    });
    return is_kept;
  }

  bool absorbs(const Stmt& previous, Stmt& stmt) {
    if (previous.kind != StmtKind::Declare || !previous.value || stmt.kind == StmtKind::Loop) return false;
    const Variable* variable = previous.target->variable;
    const ExprPtr& value = previous.value;
    if (variable->location.line != 0 || stores_[variable] != 0 || registers_.is_address_taken(variable) ||
        value->type->is_array()) {
      return false;
    }
    size_t uses = 0;
    for_each_operand(stmt, [&](const ExprPtr& operand) { uses += count_mentions(operand, variable); });
    const bool may_repeat = is_cheap(value) || (uses == 0 && !has_effects(value));
    if (uses + 1 != mentions_[variable] || (uses != 1 && !may_repeat) || !keeps_order(stmt, variable, value))
      return false;

    visit(value, [&](const ExprPtr& node) { mentions_[node->variable] += uses - 1; });
    map_operands(stmt, [&](const ExprPtr& operand) { return substitute(operand, {{variable, value}}); });
    return true;
  }

  Registers registers_;
  std::unordered_map<const Variable*, size_t> mentions_;
  std::unordered_map<const Variable*, size_t> stores_;
};

}  // namespace

void fold_temporaries(Function& function) { Folder(function).fold(function.body); }

}  // namespace kernport::opencl
