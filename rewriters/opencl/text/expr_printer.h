#pragma once

#include <unordered_set>

#include "rewriters/opencl/text/declarations.h"
#include "rewriters/printing/syntax.h"

namespace kernport::opencl {

/// Prints expressions as OpenCL C that has the IR's types. Signed overflow is as undefined as it is in CUDA.
class ExprPrinter {
 public:
  /// A Builtin may name one of the helpers of `declarations`.
  ExprPrinter(const Declarations& declarations, const ir::Block& code);

  std::string value(const ir::ExprPtr& expr) const { return print(expr).text; }
  /// For where the type is known: braces with no type before them.
  std::string initializer(const ir::ExprPtr& expr) const;
  /// For where C converts to the right type itself.
  std::string converted(const ir::ExprPtr& expr) const;
  /// As in "i += 2", without the semicolon.
  std::string assignment(const ir::ExprPtr& target, const ir::ExprPtr& value) const;
  std::string call(std::string_view name, const std::vector<ir::ExprPtr>& args) const;
  static printing::Text literal(const ir::Expr& constant);

 private:
  using Text = printing::Text;

  Text print(const ir::ExprPtr& expr) const;
  Text place(const ir::ExprPtr& expr) const;
  Text constant(const ir::Expr& expr) const;
  Text address(const ir::ExprPtr& place) const;
  Text aggregate(const ir::ExprPtr& expr) const;
  Text conversion(const ir::ExprPtr& expr) const;
  Text operation(const ir::ExprPtr& expr) const;
  Text beside(const ir::ExprPtr& expr, const ir::ExprPtr& other) const;
  /// A small constant without the suffix or the cast that gives it its type.
  Text untyped(const ir::ExprPtr& expr) const;
  Text as(ir::TypePtr type, const Text& operand) const;
  bool is_deref(const ir::ExprPtr& expr) const;

  const Declarations& declarations_;
  std::unordered_set<const ir::Variable*> indexed_;  // pointers that the code treats as arrays
};

}  // namespace kernport::opencl
