#include "translator/frontend/stmt_reader.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/StmtCXX.h>
#include <fmt/core.h>

#include "translator/frontend/cuda_unit_reader.h"
#include "translator/ir/walk.h"

namespace kernport {
namespace {

using namespace ir;
using llvm::dyn_cast;
using llvm::isa;

class StmtReader {
 public:
  explicit StmtReader(UnitReader& unit) : unit_(unit) {}

  Block read_function(const clang::Stmt& body, Block on_exit) {
    return in_scope([&](Block& block) {
      if (!on_exit.empty()) cleanups_.push_back(std::move(on_exit));
      block = read_block(&body);
    });
  }

  void read(const clang::Stmt& stmt, Block& out) {
    Block added;
    try {
      dispatch(stmt, added);
    } catch (const UnsupportedError& error) {  // read on, to list them all
      unit_.cuda()->report(error);
    }
    locate(added, unit_.location(stmt.getBeginLoc()));
    append(out, std::move(added));
  }

 private:
  /// The destructors that leaving all but the outermost `kept` C++ objects runs.
  void clean_up(size_t kept, Block& out) {
    for (size_t i = cleanups_.size(); i > kept; --i) append(out, clone(cleanups_[i - 1], unit_.module()));
  }

  Block in_scope(const std::function<void(Block&)>& fill) {
    const size_t outer = cleanups_.size();
    Block block;
    fill(block);
    if (block.empty() || !is_jump(block.back())) clean_up(outer, block);
    cleanups_.resize(outer);
    return block;
  }

  /// `stmt` as a block of its own, without a Scope around it.
  Block read_block(const clang::Stmt* stmt) {
    return in_scope([&](Block& block) {
      if (const auto* compound = llvm::dyn_cast_or_null<clang::CompoundStmt>(stmt))
        return read_compound(compound, block);
      if (stmt != nullptr) read(*stmt, block);
    });
  }

  void read_compound(const clang::CompoundStmt* compound, Block& block) {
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
  }

  ExprReader exprs(Block& out) {
    return {unit_, out, [this](const clang::Stmt& stmt, Block& block) { read(stmt, block); }};
  }

  void dispatch(const clang::Stmt& stmt, Block& out) {
    if (isa<clang::NullStmt>(stmt)) return;
    if (const auto* s = dyn_cast<clang::Expr>(&stmt)) return exprs(out).read_for_effect(*s);
    if (const auto* s = dyn_cast<clang::DeclStmt>(&stmt)) return read_declarations(*s, out);
    if (const auto* s = dyn_cast<clang::IfStmt>(&stmt))
      return read_headed(*s, out, [&](Block& block) { read_if(*s, block); });
    if (const auto* s = dyn_cast<clang::ForStmt>(&stmt)) return read_for(*s, out);
    if (const auto* s = dyn_cast<clang::WhileStmt>(&stmt))
      return read_loop(*s, s->getConditionVariableDeclStmt(), nullptr, out);
    if (const auto* s = dyn_cast<clang::CXXForRangeStmt>(&stmt)) return read_range_for(*s, out);
    if (const auto* s = dyn_cast<clang::DoStmt>(&stmt)) return read_do(*s, out);
    if (const auto* s = dyn_cast<clang::SwitchStmt>(&stmt))
      return read_headed(*s, out, [&](Block& block) { read_switch(*s, block); });
    if (const auto* s = dyn_cast<clang::ReturnStmt>(&stmt)) return read_return(*s, out);
    if (const auto* s = dyn_cast<clang::AttributedStmt>(&stmt)) return read_attributed(*s, out);
    if (const auto* s = dyn_cast<clang::GotoStmt>(&stmt)) {
      if (!cleanups_.empty()) unit_.refuse(stmt.getBeginLoc(), "'goto' where an object has a destructor to run");
      return out.push_back(jump(StmtKind::Goto, s->getLabel()->getName()));
    }
    if (const auto* s = dyn_cast<clang::LabelStmt>(&stmt)) return read_labelled(s->getName(), *s->getSubStmt(), out);
    if (const auto* s = dyn_cast<clang::SwitchCase>(&stmt))
      return read_labelled(case_labels_.at(s), *s->getSubStmt(), out);
    if (isa<clang::CompoundStmt>(stmt)) return out.push_back(scope(read_block(&stmt)));
    if (isa<clang::ContinueStmt>(stmt)) {
      clean_up(kept_by_continue_, out);
      return out.push_back(jump(StmtKind::Continue));
    }
    if (isa<clang::BreakStmt>(stmt)) {
      clean_up(kept_by_break_, out);
      return out.push_back(jump(break_label_.empty() ? StmtKind::Break : StmtKind::Goto, break_label_));
    }
    if (isa<clang::AsmStmt>(stmt) && unit_.cuda() != nullptr)
      unit_.cuda()->reject("inline-ptx", stmt.getBeginLoc(), "asm");
    unit_.refuse(stmt.getBeginLoc(), isa<clang::AsmStmt>(stmt) ? "inline assembly is not supported"
                                                               : fmt::format("this statement ({}) is not supported",
                                                                             stmt.getStmtClassName()));
  }

  /// Keeps CUDA's `#pragma unroll` as the mark of its loop.
  void read_attributed(const clang::AttributedStmt& stmt, Block& out) {
    read(*stmt.getSubStmt(), out);
    if (unit_.cuda() == nullptr || out.empty()) return;
    Block& block = out.back().kind == StmtKind::Scope ? out.back().body : out;
    for (const clang::Attr* attribute : stmt.getAttrs()) {
      const auto* hint = dyn_cast<clang::LoopHintAttr>(attribute);
      if (hint == nullptr || block.empty() || block.back().kind != StmtKind::Loop) continue;
      if (hint->getOption() == clang::LoopHintAttr::UnrollCount) {
        block.back().name = intern(fmt::format("#pragma unroll {}", case_value(*hint->getValue(), int_type())->bits));
      } else if (hint->getOption() == clang::LoopHintAttr::Unroll) {
        block.back().name = hint->getState() == clang::LoopHintAttr::Disable ? "#pragma unroll 1" : "#pragma unroll";
      }
    }
  }

  void read_declarations(const clang::DeclStmt& stmt, Block& out) {
    for (const clang::Decl* declaration : stmt.decls()) {
      if (const auto* source = dyn_cast<clang::VarDecl>(declaration)) read_variable(*source, out);
      const auto* parts = dyn_cast<clang::DecompositionDecl>(declaration);
      if (parts == nullptr) continue;
      for (const clang::BindingDecl* binding : parts->bindings()) {
        if (const clang::VarDecl* holder = binding->getHoldingVar()) read_variable(*holder, out);
      }
    }
  }

  void read_variable(const clang::VarDecl& source, Block& out) {
    const bool is_shared = source.hasAttr<clang::CUDASharedAttr>();
    if (!is_shared && is_program_variable(source)) return;
    Variable* variable = unit_.variable(source, source.getLocation());
    if (is_shared) return out.push_back(declare(variable));
    Block effects;
    const ExprPtr value = !source.hasInit()         ? nullptr
                          : unit_.cuda() != nullptr ? exprs(effects).read_initial_value(source)
                                                    : exprs(effects).read(*source.getInit());
    bool needs_itself = value && mentions(value, variable);
    visit_exprs(effects, [&](const ExprPtr& expr) { needs_itself |= expr->variable == variable; });
    if (needs_itself) out.push_back(declare(variable));
    append(out, std::move(effects));
    if (!needs_itself || value) out.push_back(needs_itself ? assign(ref(variable), value) : declare(variable, value));
    if (unit_.cuda() == nullptr) return;
    for (Block& cleanup : std::exchange(unit_.cuda()->current.scope_cleanups, {}))
      cleanups_.push_back(std::move(cleanup));
    Block destruction;
    exprs(destruction).destroy(ref(variable), source.getType(), source.getLocation());
    if (!destruction.empty()) cleanups_.push_back(std::move(destruction));
  }

  /// An `if` or a `switch`, in a Scope if its head declares something.
  template <class Statement>
  void read_headed(const Statement& stmt, Block& out, const std::function<void(Block&)>& read_rest) {
    if (stmt.getInit() == nullptr && stmt.getConditionVariable() == nullptr) return read_rest(out);
    out.push_back(scope(in_scope([&](Block& block) {
      if (stmt.getInit() != nullptr) read(*stmt.getInit(), block);
      if (stmt.getConditionVariable() != nullptr) read(*stmt.getConditionVariableDeclStmt(), block);
      read_rest(block);
    })));
  }

  void read_if(const clang::IfStmt& stmt, Block& out) {
    if (stmt.isConsteval())
      return out.push_back(scope(read_block(stmt.isNegatedConsteval() ? stmt.getThen() : stmt.getElse())));
    if (const auto taken = stmt.getNondiscardedCase(unit_.context())) return out.push_back(scope(read_block(*taken)));
    const ExprPtr condition = exprs(out).read_condition(*stmt.getCond());
    Block body = read_block(stmt.getThen());
    out.push_back(if_then(condition, std::move(body), read_block(stmt.getElse())));
  }

  /// `body`, where `break` goes to `label`; with no label it stays a Break.
  Block read_breakable(const clang::Stmt* body, std::string label = {}) {
    std::swap(break_label_, label);
    const size_t outer = std::exchange(kept_by_break_, cleanups_.size());
    Block block = read_block(body);
    kept_by_break_ = outer;
    break_label_ = label;
    return block;
  }

  Block read_loop_body(const clang::Stmt* body) {
    const size_t outer = std::exchange(kept_by_continue_, cleanups_.size());
    Block block = read_breakable(body);
    kept_by_continue_ = outer;
    return block;
  }

  /// The variable that each trip of a loop declares anew.
  void read_trip_variable(const clang::Stmt* declaration, Block& out) {
    if (declaration == nullptr) return;
    const size_t outer = cleanups_.size();
    read(*declaration, out);
    if (cleanups_.size() != outer) unit_.refuse(declaration->getBeginLoc(), "a loop variable with a destructor");
  }

  /// The effects of a part of a loop's head, in which compilers disagree on what a jump means.
  void reject_jumps(const Block& head, const clang::Stmt& stmt) {
    if (jumps_out(head, StmtKind::Break) || jumps_out(head, StmtKind::Continue)) {
      unit_.refuse(stmt.getBeginLoc(), "'break' and 'continue' are not supported in the head of a loop");
    }
  }

  template <class Statement>
  void read_loop(const Statement& stmt, const clang::Stmt* tested_variable, const clang::Expr* step, Block& out,
                 const clang::Stmt* element = nullptr) {
    Block before_test;
    read_trip_variable(tested_variable, before_test);
    const clang::Expr* test = stmt.getCond();
    const ExprPtr condition = test != nullptr ? exprs(before_test).read_condition(*test) : boolean(true);
    Block body;
    read_trip_variable(element, body);
    append(body, read_loop_body(stmt.getBody()));
    Stmt result = loop(condition, std::move(body), read_block(step));
    reject_jumps(before_test, stmt);
    reject_jumps(result.other, stmt);
    result.location = unit_.location(stmt.getBeginLoc());
    sink_loop_test(result, std::move(before_test), condition);
    out.push_back(std::move(result));
  }

  void read_for(const clang::ForStmt& stmt, Block& out) {
    if (stmt.getConditionVariable() != nullptr && stmt.getInc() != nullptr) {
      unit_.refuse(stmt.getBeginLoc(), "a declaration as the condition of a 'for' loop");
    }
    out.push_back(scope(in_scope([&](Block& block) {
      if (stmt.getInit() != nullptr) read(*stmt.getInit(), block);
      read_loop(stmt, stmt.getConditionVariableDeclStmt(), stmt.getInc(), block);
    })));
  }

  void read_range_for(const clang::CXXForRangeStmt& stmt, Block& out) {
    out.push_back(scope(in_scope([&](Block& block) {
      if (stmt.getInit() != nullptr) read(*stmt.getInit(), block);
      for (const clang::Stmt* part : {stmt.getRangeStmt(), stmt.getBeginStmt(), stmt.getEndStmt()}) read(*part, block);
      read_loop(stmt, nullptr, stmt.getInc(), block, stmt.getLoopVarStmt());
    })));
  }

  void read_do(const clang::DoStmt& stmt, Block& out) {
    Block body = read_loop_body(stmt.getBody());
    Block step;
    const ExprPtr condition = exprs(step).read_condition(*stmt.getCond());
    reject_jumps(step, stmt);
    step.push_back(if_then(unary(Op::Not, condition), {jump(StmtKind::Break)}));
    out.push_back(loop(boolean(true), std::move(body), std::move(step)));
  }

  void read_return(const clang::ReturnStmt& stmt, Block& out) {
    Stmt result = jump(StmtKind::Return);
    const clang::Expr* value = stmt.getRetValue();
    const ExprPtr object = unit_.cuda() != nullptr ? unit_.cuda()->current.result : nullptr;
    if (object) {
      exprs(out).initialize(deref(object), *value);
    } else if (value != nullptr) {
      result.value = value->isGLValue() ? exprs(out).read_address(*value) : exprs(out).read(*value);
    }
    if (result.value && !cleanups_.empty())
      result.value = Builder(unit_.module(), out).snapshot("result", result.value);
    clean_up(0, out);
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
      if (inner.kind == StmtKind::Declare &&
          (unit_.cuda() == nullptr || !is_temporary(inner.target))) {  // later cases can see it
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
  std::vector<Block> cleanups_;  // the destructors of the C++ objects in scope, outermost first
  size_t kept_by_break_ = 0;
  size_t kept_by_continue_ = 0;
};

}  // namespace

Block read_body(UnitReader& unit, const clang::Stmt& body, Block on_exit) {
  return StmtReader(unit).read_function(body, std::move(on_exit));
}

ExprReader expr_reader(UnitReader& unit, Block& block) {
  return {unit, block, [&unit](const clang::Stmt& stmt, Block& out) { StmtReader(unit).read(stmt, out); }};
}

}  // namespace kernport
