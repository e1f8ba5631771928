#pragma once

#include <functional>
#include <unordered_map>

#include "translator/ir/module.h"

namespace kernport::ir {

using ExprVisitor = std::function<void(const ExprPtr&)>;
using ExprTest = std::function<bool(const Expr&)>;
using ExprRewriter = std::function<ExprPtr(const ExprPtr&)>;
using StmtTest = std::function<bool(const Stmt&)>;

/// Visits `expr` and all below it, parents first.
void visit(const ExprPtr& expr, const ExprVisitor& visitor);
/// Visits the statements at every depth, parents first.
void visit(const Block& block, const std::function<void(const Stmt&)>& visitor);
void visit(const Stmt& stmt, const std::function<void(const Stmt&)>& visitor);
/// Visits the target, value and arguments of `stmt` itself, and nothing below them.
void for_each_operand(const Stmt& stmt, const ExprVisitor& visitor);
/// Visits every expression node at every depth.
void visit_exprs(const Block& block, const ExprVisitor& visitor);
void visit_exprs(const Stmt& stmt, const ExprVisitor& visitor);

bool contains(const ExprPtr& expr, const ExprTest& test);
bool contains(const Block& block, const StmtTest& test);
bool contains(const Stmt& stmt, const StmtTest& test);
bool mentions(const ExprPtr& expr, const Variable* variable);
/// Whether `stmt` is or holds a Break or Continue, as `kind` says, that belongs to a construct around `stmt`.
bool jumps_out(const Stmt& stmt, StmtKind kind);
bool jumps_out(const Block& block, StmtKind kind);
/// The number of expression nodes.
size_t node_count(const ExprPtr& expr);
size_t node_count(const Stmt& stmt);
size_t node_count(const Block& block);

/// Rebuilds `expr` from the leaves up. `rewriter` sees each node after its operands.
ExprPtr rewrite(const ExprPtr& expr, const ExprRewriter& rewriter);
/// `expr` with `rewriter` applied to its direct operands only.
ExprPtr map_args(const ExprPtr& expr, const ExprRewriter& rewriter);
/// Replaces the target, value and arguments of `stmt` itself with what `rewriter` makes of each.
void map_operands(Stmt& stmt, const ExprRewriter& rewriter);
/// Applies rewrite() to every expression at every depth.
void rewrite_exprs(Block& block, const ExprRewriter& rewriter);
void rewrite_exprs(Stmt& stmt, const ExprRewriter& rewriter);
/// Replaces each statement, inner ones first, with what `expander` adds to the block that it is given.
/// The new statements inherit the location, and the first one the comment.
void expand(Block& block, const std::function<void(Stmt, Block&)>& expander);
/// Gives `location` to the statements that have none.
void locate(Block& block, const Location& location);
/// Moves the test of a Loop to the start of its body, where it can follow other statements.
void sink_loop_test(Stmt& loop, Block before_test, ExprPtr test);

using Substitution = std::unordered_map<const Variable*, ExprPtr>;
ExprPtr substitute(const ExprPtr& expr, const Substitution& values);
/// A copy of `block` with fresh variables for those that it declares, and with `values` in place of others.
Block clone(const Block& block, Module& module, Substitution values = {});

}  // namespace kernport::ir
