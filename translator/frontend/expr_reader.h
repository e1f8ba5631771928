#pragma once

#include <clang/AST/Expr.h>

#include <functional>
#include <optional>

#include "translator/frontend/unit_reader.h"

namespace clang {
class CXXConstructExpr;
class CXXConstructorDecl;
class CXXCtorInitializer;
class CXXNewExpr;
class CXXRecordDecl;
class LambdaExpr;
class MaterializeTemporaryExpr;
}  // namespace clang

namespace kernport {

/// Reads Clang's expressions. Their side effects become statements at the end of a block.
class ExprReader {
 public:
  /// Reads a statement that stands inside an expression, as GNU C allows.
  using StmtHandler = std::function<void(const clang::Stmt&, ir::Block&)>;

  ExprReader(UnitReader& unit, ir::Block& block, StmtHandler read_stmt)
      : unit_(unit), block_(block), builder_(unit.module(), block), read_stmt_(std::move(read_stmt)) {}

  /// The initializer of a variable that lives as long as the program.
  static ir::ExprPtr read_constant(UnitReader& unit, const clang::Expr& expr);

  /// A place for an lvalue, and null for a void expression.
  ir::ExprPtr read(const clang::Expr& expr);
  ir::ExprPtr read_condition(const clang::Expr& expr);
  void read_for_effect(const clang::Expr& expr);

  // C++ values and references: cxx_expr_reader.cpp
  /// The value of `expr`, for a use that does not need its place.
  ir::ExprPtr read_value(const clang::Expr& expr);
  /// What a reference that is bound to `expr` holds.
  ir::ExprPtr read_address(const clang::Expr& expr);

  // The life of C++ objects: cxx_object_reader.cpp
  /// The initial value of `variable`, or null if the statements that were added give it one, or it needs none.
  ir::ExprPtr read_initial_value(const clang::VarDecl& variable);
  void initialize(const ir::ExprPtr& place, const clang::Expr& expr);
  void initialize_part(const ir::ExprPtr& object, const clang::CXXRecordDecl& owner,
                       const clang::CXXCtorInitializer& initializer);
  void destroy(const ir::ExprPtr& place, clang::QualType type, clang::SourceLocation use);
  /// Destroys the members and bases of `object`.
  void destroy_parts(const ir::ExprPtr& object, const clang::CXXRecordDecl& owner);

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
  ir::ExprPtr read_conditional(const clang::AbstractConditionalOperator& expr, bool as_address = false);
  ir::ExprPtr read_assignment(const clang::BinaryOperator& expr, bool is_used);
  ir::ExprPtr read_increment(const clang::UnaryOperator& expr, bool is_used);
  ir::ExprPtr read_call(const clang::CallExpr& expr, bool is_used);
  ir::ExprPtr read_list(const clang::InitListExpr& expr);
  ir::ExprPtr read_swizzle(const clang::ExtVectorElementExpr& expr);
  ir::ExprPtr read_statements(const clang::StmtExpr& expr);
  ir::ExprPtr store(const ir::ExprPtr& place, const ir::ExprPtr& value, bool is_used);
  /// `value` where it has an address: itself if it is a place.
  ir::ExprPtr materialize(const ir::ExprPtr& value);
  /// Adds a call of `callee`, or of the built-in `name`, and returns its result.
  ir::ExprPtr add_call(ir::Function* callee, const std::string& name, std::vector<ir::ExprPtr> args, ir::TypePtr result,
                       clang::SourceLocation where);

  // cxx_expr_reader.cpp
  CudaUnitReader& cuda() const { return *unit_.cuda(); }
  /// Nothing for what C++ and OpenCL C read alike.
  std::optional<ir::ExprPtr> dispatch_cxx(const clang::Expr& expr);
  /// Whether `place` is a bit-field, and so this has stored to it.
  bool store_bits(const ir::ExprPtr& place, const ir::ExprPtr& value);
  std::optional<ir::ExprPtr> read_cxx_cast(const clang::CastExpr& expr);
  std::optional<ir::ExprPtr> read_cxx_operator(const clang::Expr& expr);
  ir::ExprPtr read_declared(const clang::ValueDecl& declaration, const clang::Expr& use);
  ir::ExprPtr read_member(const clang::MemberExpr& expr);
  ir::ExprPtr read_base(const clang::CastExpr& expr);
  ir::ExprPtr read_derived(const clang::CastExpr& expr);
  /// The storage of `field`, which for a reference is a pointer.
  ir::ExprPtr field_of(const ir::ExprPtr& object, const clang::FieldDecl& field, clang::SourceLocation use);
  ir::ExprPtr base_of(const ir::ExprPtr& object, const clang::CXXRecordDecl& owner, const clang::CXXRecordDecl& base);
  /// The memory of `place` as an object of `type`.
  ir::ExprPtr view_as(const ir::ExprPtr& place, ir::TypePtr type);
  /// Gives `opaque` the value of its source, for the rest of the function.
  void bind(const clang::OpaqueValueExpr& opaque);

  // cxx_call_reader.cpp
  /// `result` is the object that the call initializes, if the callee takes its address.
  ir::ExprPtr read_cxx_call(const clang::CallExpr& expr, bool is_used, const ir::ExprPtr& result = nullptr);
  std::vector<ir::ExprPtr> read_arguments(llvm::ArrayRef<const clang::Expr*> exprs);
  std::optional<ir::ExprPtr> read_language_builtin(const clang::CallExpr& expr, const clang::FunctionDecl& callee);
  ir::ExprPtr read_library_call(const clang::CallExpr& expr, const clang::FunctionDecl& callee);
  ir::ExprPtr read_opencl_call(const clang::CallExpr& expr, bool is_pure);
  ir::ExprPtr read_min_or_max(const clang::CallExpr& expr);
  bool read_typed_copy(const clang::CallExpr& expr);

  // cxx_object_reader.cpp
  std::optional<ir::ExprPtr> read_object(const clang::Expr& expr);
  ir::ExprPtr read_temporary(const clang::Expr& expr, bool lasts_for_scope);
  ir::ExprPtr read_materialized(const clang::MaterializeTemporaryExpr& expr);
  ir::ExprPtr read_placement(const clang::CXXNewExpr& expr);
  ir::ExprPtr read_parts(const clang::Expr& expr);
  /// Runs `read_all`, and then the destructors of the temporaries that it made.
  ir::ExprPtr with_temporaries(const std::function<ir::ExprPtr()>& read_all);
  void initialize_parts(const ir::ExprPtr& place, const clang::Expr& expr);
  void initialize_field(const ir::ExprPtr& object, const clang::FieldDecl& field, const clang::Expr& expr);
  void run_constructor(const ir::ExprPtr& place, const clang::CXXConstructExpr& expr);
  void copy_object(const ir::ExprPtr& place, const ir::ExprPtr& value, clang::QualType type);
  /// A loop over the positions from `first` to `end`, with what `body` adds to the reader that it is given.
  void for_each_position(size_t first, size_t end, const std::function<void(ExprReader&, const ir::ExprPtr&)>& body);

  UnitReader& unit_;
  ir::Block& block_;
  ir::Builder builder_;
  StmtHandler read_stmt_;
  bool is_constant_ = false;
};

/// `value` under the name that the source has for it.
ir::ExprPtr named(const ir::ExprPtr& value, std::string_view name);
/// Null unless `value` is a number or a vector of numbers.
ir::ExprPtr from_value(const clang::APValue& value, ir::TypePtr type);
/// Whether `value` is a variable that the reader made to hold one result.
inline bool is_temporary(const ir::ExprPtr& value) {
  return value->variable != nullptr && value->variable->location.line == 0;
}

}  // namespace kernport
