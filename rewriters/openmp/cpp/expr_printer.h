#pragma once

#include "rewriters/openmp/cpp/declarations.h"
#include "rewriters/printing/syntax.h"

namespace kernport::openmp {

/// Prints expressions as C++ that has the IR's meaning for all operands, and exactly the IR's types.
class ExprPrinter {
 public:
  explicit ExprPrinter(const Declarations& declarations) : declarations_(declarations) {}

  std::string value(const ir::ExprPtr& expr) const { return print(expr).text; }
  /// For where the type is known: braces with no type before them.
  std::string initializer(const ir::ExprPtr& expr) const;
  /// For where C++ converts to the right type itself.
  std::string converted(const ir::ExprPtr& expr) const;
  std::string literal(const ir::Expr& constant) const;
  std::string list(const std::vector<ir::ExprPtr>& exprs) const;
  /// As in "i += 2", without the semicolon.
  std::string assignment(const ir::ExprPtr& target, const ir::ExprPtr& value) const;

 private:
  using Text = printing::Text;

  Text print(const ir::ExprPtr& expr) const;
  Text place(const ir::ExprPtr& expr) const;
  Text constant(const ir::Expr& expr) const;
  Text address(const ir::ExprPtr& expr) const;
  Text conversion(const ir::ExprPtr& expr) const;
  Text call(const ir::ExprPtr& expr) const;
  Text operation(const ir::ExprPtr& expr) const;
  Text wrapping(const ir::ExprPtr& expr, bool must_be_unsigned) const;
  Text beside(const ir::ExprPtr& expr, const ir::ExprPtr& other) const;
  Text as(ir::TypePtr type, const Text& operand) const;

  const Declarations& declarations_;
};

}  // namespace kernport::openmp
