#include "translator/frontend/stmt_reader.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Stmt.h>
#include <fmt/core.h>

#include "translator/frontend/expr_reader.h"
#include "translator/ir/walk.h"

namespace kernport {
namespace {

using namespace ir;
using llvm::dyn_cast;
using llvm::isa;

class StmtReader {
 public:
  explicit StmtReader(UnitReader& unit) : unit_(unit) {}

  /// `stmt` as a block of its own, without a Scope around it.
  Block read_block(const clang::Stmt* stmt) {
    Block block;
    if (stmt == nullptr) return block;
    const auto* compound = dyn_cast<clang::CompoundStmt>(stmt);
    if (compound == nullptr) {
      read(*stmt, block);
      return block;
    }
    clang::SourceLocation previous = compound->getLBracLoc();
    std::string comment;
    for (const clang::Stmt* inner : compound->body()) {
      const size_t first = block.size();
      comment += unit_.comments().between(previous, inner->getBeginLoc());
      read(*inner, block);
      previous = inner->getBeginLoc();
      if (block.size() == first) continue;
      comment += unit_.comments().between(previous, inner->getEndLoc());
      comment += unit_.comments().trailing(inner->getEndLoc());
      block[first].comment.insert(0, std::exchange(comment, {}));
    }
    return block;
  }

 private:
  ExprReader exprs(Block& out) {
    return {unit_, out, [this](const clang::Stmt& stmt, Block& block) { read(stmt, block); }};
  }

  void read(const clang::Stmt& stmt, Block& out) {
    Block added;
    dispatch(stmt, added);
    locate(added, unit_.location(stmt.getBeginLoc()));
    append(out, std::move(added));
  }

  void dispatch(const clang::Stmt& stmt, Block& out) {
    if (isa<clang::NullStmt>(stmt)) return;
    if (const auto* s = dyn_cast<clang::Expr>(&stmt)) return exprs(out).read_for_effect(*s);
    if (const auto* s = dyn_cast<clang::DeclStmt>(&stmt)) return read_declarations(*s, out);
    if (const auto* s = dyn_cast<clang::IfStmt>(&stmt)) return read_if(*s, out);
    if (const auto* s = dyn_cast<clang::ForStmt>(&stmt)) return read_for(*s, out);
    if (const auto* s = dyn_cast<clang::WhileStmt>(&stmt))
      return read_loop(stmt, s->getCond(), s->getBody(), nullptr, out);
    if (const auto* s = dyn_cast<clang::DoStmt>(&stmt)) return read_do(*s, out);
    if (const auto* s = dyn_cast<clang::SwitchStmt>(&stmt)) return read_switch(*s, out);
    if (const auto* s = dyn_cast<clang::ReturnStmt>(&stmt)) return read_return(*s, out);
    if (const auto* s = dyn_cast<clang::AttributedStmt>(&stmt)) return read(*s->getSubStmt(), out);
    if (const auto* s = dyn_cast<clang::GotoStmt>(&stmt))
      return out.push_back(jump(StmtKind::Goto, s->getLabel()->getName()));
    if (const auto* s = dyn_cast<clang::LabelStmt>(&stmt)) return read_labelled(s->getName(), *s->getSubStmt(), out);
    if (const auto* s = dyn_cast<clang::SwitchCase>(&stmt))
      return read_labelled(case_labels_.at(s), *s->getSubStmt(), out);
    if (isa<clang::CompoundStmt>(stmt)) return out.push_back(scope(read_block(&stmt)));
    if (isa<clang::ContinueStmt>(stmt)) return out.push_back(jump(StmtKind::Continue));
    if (isa<clang::BreakStmt>(stmt)) {
      return out.push_back(jump(break_label_.empty() ? StmtKind::Break : StmtKind::Goto, break_label_));
    }
    unit_.refuse(stmt.getBeginLoc(), isa<clang::AsmStmt>(stmt) ? "inline assembly is not supported"
                                                               : fmt::format("this statement ({}) is not supported",
                                                                             stmt.getStmtClassName()));
  }

  void read_declarations(const clang::DeclStmt& stmt, Block& out) {
    for (const clang::Decl* declaration : stmt.decls()) {
      const auto* source = dyn_cast<clang::VarDecl>(declaration);
      if (source == nullptr || is_program_variable(*source)) continue;
      Variable* variable = unit_.variable(*source, source->getLocation());
      Block effects;
      const ExprPtr value = source->hasInit() ? exprs(effects).read(*source->getInit()) : nullptr;
      bool needs_itself = value && mentions(value, variable);
      visit_exprs(effects, [&](const ExprPtr& expr) { needs_itself |= expr->variable == variable; });
      if (needs_itself) out.push_back(declare(variable));
      append(out, std::move(effects));
      out.push_back(needs_itself ? assign(ref(variable), value) : declare(variable, value));
    }
  }

  void read_if(const clang::IfStmt& stmt, Block& out) {
    const ExprPtr condition = exprs(out).read_condition(*stmt.getCond());
    Block body = read_block(stmt.getThen());
    out.push_back(if_then(condition, std::move(body), read_block(stmt.getElse())));
  }

  /// `body`, where `break` goes to `label`; with no label it stays a Break.
  Block read_breakable(const clang::Stmt* body, std::string label = {}) {
    std::swap(break_label_, label);
    Block block = read_block(body);
    break_label_ = label;
    return block;
  }

  /// The effects of a part of a loop's head, in which compilers disagree on what a jump means.
  void reject_jumps(const Block& head, const clang::Stmt& stmt) {
    if (jumps_out(head, StmtKind::Break) || jumps_out(head, StmtKind::Continue)) {
      unit_.refuse(stmt.getBeginLoc(), "'break' and 'continue' are not supported in the head of a loop");
    }
  }

  void read_loop(const clang::Stmt& stmt, const clang::Expr* test, const clang::Stmt* body, const clang::Expr* step,
                 Block& out) {
    Block before_test;
    const ExprPtr condition = test != nullptr ? exprs(before_test).read_condition(*test) : boolean(true);
    Stmt result = loop(condition, read_breakable(body), read_block(step));
    reject_jumps(before_test, stmt);
    reject_jumps(result.other, stmt);
    result.location = unit_.location(stmt.getBeginLoc());
    sink_loop_test(result, std::move(before_test), condition);
    out.push_back(std::move(result));
  }

  void read_for(const clang::ForStmt& stmt, Block& out) {
    Block block = read_block(stmt.getInit());
    read_loop(stmt, stmt.getCond(), stmt.getBody(), stmt.getInc(), block);
    out.push_back(scope(std::move(block)));
  }

  void read_do(const clang::DoStmt& stmt, Block& out) {
    Block body = read_breakable(stmt.getBody());
    Block step;
    const ExprPtr condition = exprs(step).read_condition(*stmt.getCond());
    reject_jumps(step, stmt);
    step.push_back(if_then(unary(Op::Not, condition), {jump(StmtKind::Break)}));
    out.push_back(loop(boolean(true), std::move(body), std::move(step)));
  }

  void read_return(const clang::ReturnStmt& stmt, Block& out) {
    Stmt result = jump(StmtKind::Return);
    if (stmt.getRetValue() != nullptr) result.value = exprs(out).read(*stmt.getRetValue());
    out.push_back(std::move(result));
  }

  void read_labelled(std::string_view label, const clang::Stmt& stmt, Block& out) {
    out.push_back(jump(StmtKind::Label, label));
    read(stmt, out);
  }

  ExprPtr case_value(const clang::Expr& expr, TypePtr type) {
    return constant(type, expr.EvaluateKnownConstInt(unit_.context()).extOrTrunc(64).getZExtValue());
  }

  /// Whether each case has one value and stands directly in the body, which starts with one.
  static bool is_structured(const clang::SwitchStmt& stmt) {
    const auto* body = dyn_cast<clang::CompoundStmt>(stmt.getBody());
    if (body == nullptr || body->body_empty() || !isa<clang::SwitchCase>(body->body_front())) return false;
    std::set<const clang::Stmt*> direct;
    for (const clang::Stmt* inner : body->body()) {
      for (; isa<clang::SwitchCase>(inner); inner = llvm::cast<clang::SwitchCase>(inner)->getSubStmt())
        direct.insert(inner);
    }
    for (const clang::SwitchCase* label = stmt.getSwitchCaseList(); label; label = label->getNextSwitchCase()) {
      const auto* valued = dyn_cast<clang::CaseStmt>(label);
      if (!direct.contains(label) || (valued != nullptr && valued->caseStmtIsGNURange())) return false;
    }
    return true;
  }

  void read_switch(const clang::SwitchStmt& stmt, Block& out) {
    const ExprPtr value = exprs(out).read(*stmt.getCond());
    std::map<std::string, const clang::CaseStmt*, std::less<>> cases;  // null for the default
    for (const clang::SwitchCase* label = stmt.getSwitchCaseList(); label; label = label->getNextSwitchCase()) {
      const std::string name = fmt::format("case {}", case_labels_.size());  // no source label has a space
      case_labels_[label] = name;
      cases[name] = dyn_cast<clang::CaseStmt>(label);
    }
    if (!is_structured(stmt)) return read_switch_as_jumps(stmt, value, cases, out);

    Stmt result{.kind = StmtKind::Switch, .value = value};
    for (Stmt& inner : read_breakable(stmt.getBody())) {
      const auto label = inner.kind == StmtKind::Label ? cases.find(inner.name) : cases.end();
      if (label != cases.end()) {
        const ExprPtr match = label->second != nullptr ? case_value(*label->second->getLHS(), value->type) : nullptr;
        result.body.push_back({.kind = StmtKind::Case, .value = match, .comment = inner.comment});
        continue;
      }
      if (inner.kind == StmtKind::Declare) {  // later cases can see it
        out.push_back(declare(inner.target->variable));
        if (!inner.value) continue;
        inner.kind = StmtKind::Assign;
      }
      result.body.back().body.push_back(std::move(inner));
    }
    out.push_back(std::move(result));
  }

  void read_switch_as_jumps(const clang::SwitchStmt& stmt, ExprPtr value,
                            const std::map<std::string, const clang::CaseStmt*, std::less<>>& cases, Block& out) {
    value = Builder(unit_.module(), out).snapshot("selector", value);
    const std::string end = fmt::format("switch end {}", switches_++);
    std::string otherwise = end;
    for (const auto& [label, source] : cases) {
      if (source == nullptr) {
        otherwise = label;
        continue;
      }
      const ExprPtr low = case_value(*source->getLHS(), value->type);
      const ExprPtr matches = source->caseStmtIsGNURange()
                                  ? binary(Op::And, binary(Op::GreaterEqual, value, low),
                                           binary(Op::LessEqual, value, case_value(*source->getRHS(), value->type)))
                                  : binary(Op::Equal, value, low);
      out.push_back(if_then(matches, {jump(StmtKind::Goto, label)}));
    }
    out.push_back(jump(StmtKind::Goto, otherwise));
    out.push_back(scope(read_breakable(stmt.getBody(), end)));
    out.push_back(jump(StmtKind::Label, end));
  }

  UnitReader& unit_;
  std::string break_label_;
  std::map<const clang::SwitchCase*, std::string> case_labels_;
  size_t switches_ = 0;
};

}  // namespace

Block read_body(UnitReader& unit, const clang::Stmt& body) { return StmtReader(unit).read_block(&body); }

}  // namespace kernport
