#include "translator/ir/stmt.h"

#include <iterator>
#include <utility>

namespace kernport::ir {

Stmt declare(Variable* variable, ExprPtr value) {
  return {.kind = StmtKind::Declare, .target = ref(variable), .value = std::move(value)};
}

Stmt assign(ExprPtr target, ExprPtr value) {
  return {.kind = StmtKind::Assign, .target = std::move(target), .value = std::move(value)};
}

Stmt call_builtin(std::string_view name, std::vector<ExprPtr> args, ExprPtr target) {
  return {.kind = StmtKind::Call, .target = std::move(target), .args = std::move(args), .name = intern(name)};
}

Stmt if_then(ExprPtr condition, Block body, Block other) {
  return {.kind = StmtKind::If, .value = std::move(condition), .body = std::move(body), .other = std::move(other)};
}

Stmt loop(ExprPtr condition, Block body, Block step) {
  return {.kind = StmtKind::Loop, .value = std::move(condition), .body = std::move(body), .other = std::move(step)};
}

Stmt counted_loop(Variable* counter, ExprPtr first, ExprPtr end, ExprPtr step, Block body) {
  const ExprPtr current = ref(counter);
  Block block{declare(counter, std::move(first))};
  block.push_back(loop(binary(Op::Less, current, std::move(end)), std::move(body),
                       {assign(current, binary(Op::Add, current, std::move(step)))}));
  return scope(std::move(block));
}

Stmt scope(Block body, std::string_view mark) {
  return {.kind = StmtKind::Scope, .name = intern(mark), .body = std::move(body)};
}

Stmt jump(StmtKind kind, std::string_view label) { return {.kind = kind, .name = intern(label)}; }

bool is_builtin_call(const Stmt& stmt, std::string_view name) {
  return stmt.kind == StmtKind::Call && stmt.callee == nullptr && stmt.name == name;
}

bool is_jump(const Stmt& stmt) { return stmt.kind >= StmtKind::Break && stmt.kind <= StmtKind::Goto; }

void append(Block& block, Block more) {
  block.insert(block.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

}  // namespace kernport::ir
