#include "translator/ir/validate.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "translator/ir/print.h"
#include "translator/ir/walk.h"

namespace kernport::ir {
namespace {

bool has_valid_parts(const Expr& e) {
  if (!e.type->is_aggregate() || e.args.size() > e.type->part_count()) return false;
  for (size_t i = 0; i < e.args.size(); ++i) {
    if (e.args[i]->type != e.type->part_type(e.type->is_union ? e.indices.at(0) : i)) return false;
  }
  return true;
}

bool is_well_typed(const Expr& e) {
  const auto arg = [&](size_t i) { return e.args.at(i)->type; };
  switch (e.op) {
    case Op::Constant: return !e.type->is_aggregate();
    case Op::String:
    case Op::Builtin: return true;
    case Op::Variable: return e.type == e.variable->type;
    case Op::Index: return e.type == arg(0)->element && (arg(1)->is_int() || arg(1)->is_bool());
    case Op::Member: return arg(0)->is_record() && e.type == arg(0)->part_type(e.indices.at(0));
    case Op::Swizzle: return arg(0)->is_vector() && e.type == vector_type(arg(0)->element, e.indices.size());
    case Op::AddressOf: return is_place(*e.args.at(0)) && e.type->element == arg(0);
    case Op::Construct: return has_valid_parts(e);
    case Op::Cast:
      return !e.type->scalar()->is_aggregate() && (!arg(0)->is_vector() || arg(0)->count == e.type->width());
    case Op::Bitcast: return e.type->size == arg(0)->size;
    case Op::Select: return arg(0)->is_bool() && arg(1) == e.type && arg(2) == e.type;
    default: break;
  }
  if (is_comparison(e.op)) return arg(0) == arg(1);
  return std::ranges::all_of(e.args, [&](const ExprPtr& operand) { return operand->type == e.type; }) &&
         e.type->is_bool() == (e.op >= Op::Not);
}

class Validator {
 public:
  Validator(const Function& function, std::string_view step) : function_(function), step_(step) {
    visible_.insert(function.parameters.begin(), function.parameters.end());
    visit(function.body, [&](const Stmt& stmt) {
      if (stmt.kind == StmtKind::Label) require(labels_.insert(stmt.name).second, stmt, "a label stands twice");
    });
  }

  void check(const Block& block, bool may_break, bool may_continue) {
    std::vector<const Variable*> declared;
    for (const Stmt& stmt : block) {
      if (stmt.value) check(stmt.value, stmt);
      if (stmt.kind == StmtKind::Declare && stmt.target->variable->is_private()) {
        require(visible_.insert(stmt.target->variable).second, stmt, "a variable is declared twice");
        declared.push_back(stmt.target->variable);
      }
      if (stmt.target) check(stmt.target, stmt);
      for (const ExprPtr& arg : stmt.args) check(arg, stmt);
      require(is_well_formed(stmt, may_break, may_continue), stmt, "a statement is malformed");
      const bool is_loop = stmt.kind == StmtKind::Loop;
      check(stmt.body, may_break || is_loop || stmt.kind == StmtKind::Switch, may_continue || is_loop);
      check(stmt.other, may_break || is_loop, may_continue && !is_loop);
    }
    for (const Variable* variable : declared) visible_.erase(variable);
  }

 private:
  bool is_well_formed(const Stmt& stmt, bool may_break, bool may_continue) const {
    switch (stmt.kind) {
      case StmtKind::Declare:
        return stmt.target->op == Op::Variable && (!stmt.value || stmt.value->type == stmt.target->type);
      case StmtKind::Assign: return is_place(*stmt.target) && stmt.value->type == stmt.target->type;
      case StmtKind::If:
      case StmtKind::Loop: return stmt.value->type->is_bool();
      case StmtKind::Switch:
        return std::ranges::all_of(stmt.body, [](const Stmt& inner) { return inner.kind == StmtKind::Case; });
      case StmtKind::Break: return may_break;
      case StmtKind::Continue: return may_continue;
      case StmtKind::Return: return !stmt.value || stmt.value->type == function_.result;
      case StmtKind::Goto: return labels_.contains(stmt.name);
      default: return true;
    }
  }

  void check(const ExprPtr& expr, const Stmt& stmt) const {
    for (const ExprPtr& arg : expr->args) check(arg, stmt);
    if (!is_well_typed(*expr)) fail(stmt, "wrong types in " + to_string(expr));
    if (expr->op == Op::Variable && expr->variable->is_private() && !visible_.contains(expr->variable)) {
      fail(stmt, "'" + expr->variable->name + "' is out of scope");
    }
  }

  void require(bool holds, const Stmt& stmt, const char* fault) const {
    if (!holds) fail(stmt, fault);
  }

  [[noreturn]] void fail(const Stmt& stmt, const std::string& fault) const {
    throw InternalError(
        fmt::format("after {}, in '{}' at {}: {}", step_, function_.name, to_string(stmt.location), fault));
  }

  const Function& function_;
  std::string_view step_;
  std::unordered_set<const Variable*> visible_;
  std::set<std::string_view> labels_;
};

}  // namespace

void validate(const Function& function, std::string_view step) {
  Validator(function, step).check(function.body, false, false);
}

}  // namespace kernport::ir
