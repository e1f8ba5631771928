#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "translator/ir/diagnostics.h"
#include "translator/ir/type.h"

namespace kernport::ir {

struct Expr;
/// Expressions are immutable and have no side effects, so they can be shared, repeated and dropped.
/// Only a read of memory can fail: integers wrap, and division by zero gives some value.
using ExprPtr = std::shared_ptr<const Expr>;

struct Variable {
  std::string name;  // not unique: printers make it so
  TypePtr type = nullptr;
  Qualifiers qualifiers;  // Local variables belong to a kernel; Constant and Global ones to the program
  size_t alignment = 0;   // 0: that of the type
  ExprPtr initializer;    // of a Constant or Global variable
  Location location;
  size_t id = 0;           // dense within a module, in order of creation
  bool is_pinned = false;  // passes must treat it as memory, whatever its type

  bool is_private() const { return qualifiers.space == AddressSpace::Private; }
};

enum class Op {
  Constant,  // a scalar: `bits` or `real`; `name` is the macro or enumerator that it came from
  String,    // a pointer to the constant text `name`
  // Places. Used as values, they read what is there.
  Variable,
  Index,    // args: an array, vector or pointer, and an integer. `*p` is `p[0]`.
  Member,   // args: a record. `indices[0]` is the field.
  Swizzle,  // args: a vector. One index gives a scalar.
  // Values.
  AddressOf,  // args: a place. `p + i` is `&p[i]`.
  Construct,  // args: the parts of an aggregate; those left out are zero. `indices[0]` is the field of a union.
  Cast,       // converts by value, component by component. Float to integer saturates, and NaN gives 0.
  Bitcast,
  Select,   // args: a bool and two values, of which only the chosen one is read
  Builtin,  // a built-in function `name` whose result depends only on its arguments and the work-item
  // Operands have the type of the result.
  Negate,
  Complement,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  BitAnd,
  BitOr,
  BitXor,
  ShiftLeft,  // the count is less than the number of bits
  ShiftRight,
  // Operands have one type. Scalars give a bool, and vectors give signed integers that are 0 or -1.
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  // On bools. The second operand is read only where it decides the result.
  Not,
  And,
  Or,
};

struct Expr {
  Op op = Op::Constant;
  TypePtr type = nullptr;
  std::vector<ExprPtr> args;
  Variable* variable = nullptr;
  int64_t bits = 0;  // an integer, sign- or zero-extended as its type says
  double real = 0;
  std::string_view name;  // from intern()
  std::vector<unsigned> indices;
  bool may_fuse = false;     // a floating-point Add or Subtract may absorb a Multiply operand
  bool cannot_wrap = false;  // a signed Add, Subtract or Multiply is known to stay in range
};

/// `value` in any scalar or vector type. Pointers and opaque types take 0.
ExprPtr constant(TypePtr type, int64_t value);
ExprPtr real_constant(TypePtr type, double value);
ExprPtr boolean(bool value);
ExprPtr zero(TypePtr type);
ExprPtr string_constant(std::string_view text);
ExprPtr ref(Variable* variable);
ExprPtr index(ExprPtr base, ExprPtr position);
ExprPtr deref(ExprPtr pointer);
ExprPtr member(ExprPtr record, unsigned field);
ExprPtr swizzle(ExprPtr vector, std::vector<unsigned> components);
/// Component, element or field `position` of an aggregate. Any other value is its own every part.
ExprPtr part(const ExprPtr& value, size_t position);
ExprPtr address_of(ExprPtr place);
/// A vector takes one scalar per component. For a type that is no aggregate, this is the only part.
ExprPtr construct(TypePtr type, std::vector<ExprPtr> parts);
/// A scalar cast to a vector type fills every component.
ExprPtr cast(TypePtr type, ExprPtr value);
ExprPtr bitcast(TypePtr type, ExprPtr value);
ExprPtr select(ExprPtr condition, ExprPtr if_true, ExprPtr if_false);
ExprPtr builtin(std::string_view name, TypePtr type, std::vector<ExprPtr> args);
ExprPtr unary(Op op, ExprPtr operand);
ExprPtr binary(Op op, ExprPtr left, ExprPtr right);
/// `expr` with other operands.
ExprPtr with_args(const ExprPtr& expr, std::vector<ExprPtr> args);
/// `expr`, marked as known not to wrap.
ExprPtr without_wrap(const ExprPtr& expr);

bool is_comparison(Op op);
/// Whether the operands after the first are read only under a condition.
inline bool guards_operands(const Expr& expr) {
  return expr.op == Op::Select || expr.op == Op::And || expr.op == Op::Or;
}
/// The comparison of integers that holds where `op` does not.
Op opposite(Op op);
/// The C spelling of a unary or binary operator.
std::string_view spelling(Op op);
/// Whether `expr` names storage: a variable, memory, or a part of one.
bool is_place(const Expr& expr);
/// The Variable, or the Index on a pointer, that a place is part of. For a part of a value, that value.
const Expr& place_root(const Expr& place);
Qualifiers place_qualifiers(const Expr& place);
std::optional<int64_t> int_value(const ExprPtr& expr);
/// Whether `expr` is a constant, or is made of constants, whose bits are all zero.
bool is_zero(const ExprPtr& expr);
bool is_builtin(const Expr& expr, std::string_view name);
/// Structural equality.
bool same(const ExprPtr& left, const ExprPtr& right);

}  // namespace kernport::ir
