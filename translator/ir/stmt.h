#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "translator/ir/expr.h"

namespace kernport::ir {

struct Function;
struct Stmt;
using Block = std::vector<Stmt>;

enum class StmtKind {
  Declare,  // the private or local variable `target`, with an optional `value`
  Assign,   // `target` = `value`
  Call,     // an optional variable `target` = `callee`(`args`); with no callee, the built-in `name`
  If,       // on `value`: `body`, or else `other`
  Loop,     // while `value`: `body`, then `other`. Continue goes to `other`, and Break leaves from either.
  Switch,   // on `value`. `body` holds only Cases, which fall through.
  Case,     // `body`, for the constant `value`, or by default where there is none
  Scope,    // `body`
  Break,
  Continue,
  Return,  // an optional `value`
  Goto,    // to the Label `name`
  Label,
};

struct Stmt {
  StmtKind kind = StmtKind::Scope;
  ExprPtr target;
  ExprPtr value;
  std::vector<ExprPtr> args;
  Function* callee = nullptr;
  std::string_view name;  // from intern(). On an If, Loop or Scope, a mark that means something to one rewriter.
  Block body;
  Block other;
  Location location;
  std::string comment;  // the source's comments that go with the statement, with their delimiters
};

Stmt declare(Variable* variable, ExprPtr value = nullptr);
Stmt assign(ExprPtr target, ExprPtr value);
Stmt call_builtin(std::string_view name, std::vector<ExprPtr> args, ExprPtr target = nullptr);
Stmt if_then(ExprPtr condition, Block body, Block other = {});
Stmt loop(ExprPtr condition, Block body, Block step = {});
/// `for (counter = first; counter < end; counter += step) body`, in a Scope that declares the counter.
Stmt counted_loop(Variable* counter, ExprPtr first, ExprPtr end, ExprPtr step, Block body);
Stmt scope(Block body, std::string_view mark = {});
Stmt jump(StmtKind kind, std::string_view label = {});

bool is_builtin_call(const Stmt& stmt, std::string_view name);
/// Whether control never reaches the next statement.
bool is_jump(const Stmt& stmt);
void append(Block& block, Block more);

}  // namespace kernport::ir
