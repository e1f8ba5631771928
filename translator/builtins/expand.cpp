#include "translator/builtins/expand.h"

#include <utility>

#include "translator/builtins/call.h"
#include "translator/builtins/generic_pointers.h"
#include "translator/ir/walk.h"

namespace kernport {
namespace {

using namespace ir;
using builtins::Call;
using builtins::Rules;

const Rules& all_rules() {
  static const Rules rules = [] {
    using namespace builtins;
    Rules table;
    for (const auto add : {add_atomics, add_conversions, add_geometric, add_images, add_math, add_memory, add_printf,
                           add_relational, add_sub_groups, add_work_groups}) {
      add(table);
    }
    return table;
  }();
  return rules;
}

/// Expands the built-ins in one statement's own operands.
class Expander {
 public:
  Expander(Module& module, Location location) : module_(module), location_(location) {}

  void statement(Stmt stmt, Block& out) {
    if (stmt.kind == StmtKind::Loop && stmt.value) {
      Block before_test;
      ExprPtr test = expression(stmt.value, before_test);
      sink_loop_test(stmt, std::move(before_test), std::move(test));
    } else {
      map_operands(stmt, [&](const ExprPtr& operand) { return expression(operand, out); });
    }
    if (stmt.kind != StmtKind::Call || stmt.callee != nullptr) {
      out.push_back(std::move(stmt));
      return;
    }
    const TypePtr type = stmt.target ? stmt.target->type : void_type();
    const ExprPtr result = apply({{module_, out}, stmt.name, type, stmt.args, stmt.target, location_});
    if (result && stmt.target) out.push_back(assign(stmt.target, result));
  }

 private:
  static ExprPtr apply(Call call) {
    const auto rule = all_rules().find(std::string(call.name));
    if (rule == all_rules().end()) call.refuse("is not supported");
    return rule->second(call);
  }

  ExprPtr expression(const ExprPtr& expr, Block& out) {
    if (expr->op == Op::Select || expr->op == Op::And || expr->op == Op::Or) return guarded(expr, out);
    ExprPtr node = map_args(expr, [&](const ExprPtr& arg) { return expression(arg, out); });
    if (node->op != Op::Builtin) return node;
    return apply({{module_, out}, node->name, node->type, node->args, nullptr, location_});
  }

  /// The temporaries of a later operand stay behind the first one if they read memory.
  ExprPtr guarded(const ExprPtr& expr, Block& out) {
    std::vector<ExprPtr> args{expression(expr->args[0], out)};
    Block needs[2];
    for (size_t i = 1; i < expr->args.size(); ++i) args.push_back(expression(expr->args[i], needs[i - 1]));

    const auto can_fail = [](const Stmt& stmt) { return stmt.value && builtins::reads_memory(stmt.value); };
    if (!contains(needs[0], can_fail) && !contains(needs[1], can_fail)) {
      for (Block& block : needs) append(out, std::move(block));
      return with_args(expr, std::move(args));
    }
    if (expr->op == Op::Select) {
      ExprPtr chosen = Builder(module_, out).temporary("chosen", expr->type);
      for (size_t i = 0; i < 2; ++i) needs[i].push_back(assign(chosen, args[i + 1]));
      out.push_back(if_then(args[0], std::move(needs[0]), std::move(needs[1])));
      return chosen;
    }
    ExprPtr holds = Builder(module_, out).temporary("holds", expr->type, args[0]);
    needs[0].push_back(assign(holds, args[1]));
    out.push_back(if_then(expr->op == Op::And ? holds : unary(Op::Not, holds), std::move(needs[0])));
    return holds;
  }

  Module& module_;
  Location location_;
};

}  // namespace

void expand_builtins(Module& module) {
  builtins::expand_address_space_tests(module);
  for (Function& function : module.functions) {
    expand(function.body, [&](Stmt stmt, Block& out) {
      Expander expander(module, stmt.location.line != 0 ? stmt.location : function.location);
      expander.statement(std::move(stmt), out);
    });
  }
}

}  // namespace kernport
