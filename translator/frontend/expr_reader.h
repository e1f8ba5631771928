#pragma once

#include <clang/AST/Expr.h>

#include <functional>

#include "translator/frontend/unit_reader.h"

namespace kernport {

/// Reads Clang's expressions. Their side effects become statements at the end of a block.
class ExprReader {
 public:
  /// Reads a statement that stands inside an expression, as GNU C allows.
  using StmtHandler = std::function<void(const clang::Stmt&, ir::Block&)>;

  ExprReader(UnitReader& unit, ir::Block& block, StmtHandler read_stmt)
      : unit_(unit), builder_(unit.module(), block), read_stmt_(std::move(read_stmt)) {}

  /// The initializer of a variable that lives as long as the program.
  static ir::ExprPtr read_constant(UnitReader& unit, const clang::Expr& expr);

  /// A place for an lvalue, and null for a void expression.
  ir::ExprPtr read(const clang::Expr& expr);
  ir::ExprPtr read_condition(const clang::Expr& expr);
  void read_for_effect(const clang::Expr& expr);

 private:
  ir::TypePtr type_of(const clang::Expr& expr) { return unit_.type(expr.getType(), expr.getExprLoc()); }
  ExprReader into(ir::Block& block) const { return {unit_, block, read_stmt_}; }
  bool has_effects(const clang::Expr& expr) const { return expr.HasSideEffects(unit_.context()); }
  /// Null unless Clang can fold `expr` to a number or a vector of numbers.
  ir::ExprPtr evaluate(const clang::Expr& expr);
  ir::ExprPtr dispatch(const clang::Expr& expr);
  std::vector<ir::ExprPtr> read_in_order(llvm::ArrayRef<const clang::Expr*> exprs);
  ir::ExprPtr read_literal(const clang::Expr& expr);
  ir::ExprPtr read_reference(const clang::DeclRefExpr& expr);
  ir::ExprPtr read_cast(const clang::CastExpr& expr);
  ir::ExprPtr read_unary(const clang::UnaryOperator& expr);
  ir::ExprPtr read_binary(const clang::BinaryOperator& expr);
  ir::ExprPtr read_logical(const clang::BinaryOperator& expr);
  ir::ExprPtr read_conditional(const clang::ConditionalOperator& expr);
  ir::ExprPtr read_assignment(const clang::BinaryOperator& expr, bool is_used);
  ir::ExprPtr read_increment(const clang::UnaryOperator& expr, bool is_used);
  ir::ExprPtr read_call(const clang::CallExpr& expr, bool is_used);
  ir::ExprPtr read_list(const clang::InitListExpr& expr);
  ir::ExprPtr read_swizzle(const clang::ExtVectorElementExpr& expr);
  ir::ExprPtr read_statements(const clang::StmtExpr& expr);
  ir::ExprPtr store(const ir::ExprPtr& place, const ir::ExprPtr& value, bool is_used);
  /// `value` where it has an address: itself if it is a place.
  ir::ExprPtr materialize(const ir::ExprPtr& value);

  UnitReader& unit_;
  ir::Builder builder_;
  StmtHandler read_stmt_;
  bool is_constant_ = false;
};

}  // namespace kernport
