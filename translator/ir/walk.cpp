#include "translator/ir/walk.h"

#include <algorithm>
#include <utility>

namespace kernport::ir {

void visit(const ExprPtr& expr, const ExprVisitor& visitor) {
  visitor(expr);
  for (const ExprPtr& arg : expr->args) visit(arg, visitor);
}

void visit(const Block& block, const std::function<void(const Stmt&)>& visitor) {
  for (const Stmt& stmt : block) visit(stmt, visitor);
}

void visit(const Stmt& stmt, const std::function<void(const Stmt&)>& visitor) {
  visitor(stmt);
  visit(stmt.body, visitor);
  visit(stmt.other, visitor);
}

void for_each_operand(const Stmt& stmt, const ExprVisitor& visitor) {
  if (stmt.target) visitor(stmt.target);
  if (stmt.value) visitor(stmt.value);
  for (const ExprPtr& arg : stmt.args) visitor(arg);
}

void visit_exprs(const Block& block, const ExprVisitor& visitor) {
  for (const Stmt& stmt : block) visit_exprs(stmt, visitor);
}

void visit_exprs(const Stmt& stmt, const ExprVisitor& visitor) {
  visit(stmt, [&](const Stmt& inner) { for_each_operand(inner, [&](const ExprPtr& expr) { visit(expr, visitor); }); });
}

bool contains(const ExprPtr& expr, const ExprTest& test) {
  return test(*expr) || std::ranges::any_of(expr->args, [&](const ExprPtr& arg) { return contains(arg, test); });
}

bool contains(const Block& block, const StmtTest& test) {
  return std::ranges::any_of(block, [&](const Stmt& stmt) { return contains(stmt, test); });
}

bool contains(const Stmt& stmt, const StmtTest& test) {
  return test(stmt) || contains(stmt.body, test) || contains(stmt.other, test);
}

bool mentions(const ExprPtr& expr, const Variable* variable) {
  return contains(expr, [&](const Expr& node) { return node.variable == variable; });
}

bool jumps_out(const Stmt& stmt, StmtKind kind) {
  if (stmt.kind == kind) return true;
  if (stmt.kind == StmtKind::Loop || (stmt.kind == StmtKind::Switch && kind == StmtKind::Break)) return false;
  return jumps_out(stmt.body, kind) || jumps_out(stmt.other, kind);
}

bool jumps_out(const Block& block, StmtKind kind) {
  return std::ranges::any_of(block, [&](const Stmt& stmt) { return jumps_out(stmt, kind); });
}

size_t node_count(const ExprPtr& expr) {
  size_t count = 0;
  visit(expr, [&](const ExprPtr&) { ++count; });
  return count;
}

size_t node_count(const Stmt& stmt) {
  size_t count = 0;
  visit_exprs(stmt, [&](const ExprPtr&) { ++count; });
  return count;
}

size_t node_count(const Block& block) {
  size_t count = 0;
  for (const Stmt& stmt : block) count += node_count(stmt);
  return count;
}

ExprPtr map_args(const ExprPtr& expr, const ExprRewriter& rewriter) {
  std::vector<ExprPtr> args;
  args.reserve(expr->args.size());
  for (const ExprPtr& arg : expr->args) args.push_back(rewriter(arg));
  return with_args(expr, std::move(args));
}

ExprPtr rewrite(const ExprPtr& expr, const ExprRewriter& rewriter) {
  return rewriter(map_args(expr, [&](const ExprPtr& arg) { return rewrite(arg, rewriter); }));
}

void map_operands(Stmt& stmt, const ExprRewriter& rewriter) {
  if (stmt.value) stmt.value = rewriter(stmt.value);
  for (ExprPtr& arg : stmt.args) arg = rewriter(arg);
  if (stmt.target) stmt.target = rewriter(stmt.target);
}

void rewrite_exprs(Block& block, const ExprRewriter& rewriter) {
  for (Stmt& stmt : block) rewrite_exprs(stmt, rewriter);
}

void rewrite_exprs(Stmt& stmt, const ExprRewriter& rewriter) {
  map_operands(stmt, [&](const ExprPtr& expr) { return rewrite(expr, rewriter); });
  rewrite_exprs(stmt.body, rewriter);
  rewrite_exprs(stmt.other, rewriter);
}

void locate(Block& block, const Location& location) {
  for (Stmt& stmt : block) {
    if (stmt.location.line != 0) continue;
    stmt.location = location;
    locate(stmt.body, location);
    locate(stmt.other, location);
  }
}

void expand(Block& block, const std::function<void(Stmt, Block&)>& expander) {
  Block result;
  result.reserve(block.size());
  std::string comment;  // of statements that were dropped, it passes to the next
  for (Stmt& stmt : block) {
    expand(stmt.body, expander);
    expand(stmt.other, expander);
    const Location location = stmt.location;
    comment += std::exchange(stmt.comment, {});
    Block replacement;
    expander(std::move(stmt), replacement);
    locate(replacement, location);
    if (!replacement.empty()) replacement.front().comment.insert(0, std::exchange(comment, {}));
    append(result, std::move(replacement));
  }
  block = std::move(result);
}

void sink_loop_test(Stmt& loop, Block before_test, ExprPtr test) {
  if (before_test.empty()) {
    loop.value = std::move(test);
    return;
  }
  before_test.push_back(if_then(unary(Op::Not, std::move(test)), {jump(StmtKind::Break)}));
  locate(before_test, loop.location);
  append(before_test, std::move(loop.body));
  loop.body = std::move(before_test);
  loop.value = boolean(true);
}

ExprPtr substitute(const ExprPtr& expr, const Substitution& values) {
  if (expr->op != Op::Variable) return map_args(expr, [&](const ExprPtr& arg) { return substitute(arg, values); });
  const auto found = values.find(expr->variable);
  return found == values.end() ? expr : found->second;
}

Block clone(const Block& block, Module& module, Substitution values) {
  visit(block, [&](const Stmt& stmt) {
    if (stmt.kind != StmtKind::Declare || !stmt.target->variable->is_private()) return;
    values[stmt.target->variable] = ref(module.copy_variable(*stmt.target->variable));
  });
  Block copy = block;
  rewrite_exprs(copy, [&](const ExprPtr& expr) { return expr->op == Op::Variable ? substitute(expr, values) : expr; });
  return copy;
}

}  // namespace kernport::ir
