// The spelling of expressions that C++ and OpenCL C share.
#pragma once

#include <string>
#include <string_view>

#include "translator/ir/expr.h"

namespace kernport::printing {

enum Precedence { kConditional, kOr, kAnd, kBitwise, kComparison, kShift, kSum, kProduct, kPrefix, kPostfix };

struct Text {
  std::string text;
  int precedence;
};

/// `operand`, in brackets unless it binds at least as tightly as `precedence`.
std::string within(const Text& operand, int precedence);
Text infix(ir::Op op, const Text& left, const Text& right);

std::string quoted(std::string_view text);
std::string finite_literal(double value, bool is_double);
/// Of 32 or 64 bits.
std::string integer_literal(const ir::Expr& constant);
/// Whether `expr` is a constant that an int literal with no sign can stand for.
bool is_plain_int(const ir::ExprPtr& expr);

}  // namespace kernport::printing
