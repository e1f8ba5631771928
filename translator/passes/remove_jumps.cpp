#include "translator/passes/remove_jumps.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "translator/ir/walk.h"
#include "translator/passes/simplify.h"

namespace kernport {

using namespace ir;

namespace {

Block split_off(Block& block, size_t first) {
  Block rest(std::make_move_iterator(block.begin() + first), std::make_move_iterator(block.end()));
  block.resize(first);
  return rest;
}

/// Makes the Breaks or Continues that leave `block` go to `label`.
void redirect(Block& block, StmtKind kind, std::string_view label) {
  for (Stmt& stmt : block) {
    if (stmt.kind == kind) {
      stmt.kind = StmtKind::Goto;
      stmt.name = label;
    } else if (jumps_out(stmt, kind)) {
      redirect(stmt.body, kind, label);
      redirect(stmt.other, kind, label);
    }
  }
}

/// One If for each run of cases that fall into each other.
void lower_switch(Module& module, Stmt stmt, std::string_view end, Block& out) {
  const ExprPtr selector = Builder(module, out).snapshot("selector", stmt.value);
  ExprPtr is_default = boolean(true);
  for (const Stmt& label : stmt.body) {
    if (label.value) is_default = binary(Op::And, is_default, binary(Op::NotEqual, selector, label.value));
  }
  ExprPtr entered = boolean(false);
  Block run;
  for (Stmt& label : stmt.body) {
    entered = binary(Op::Or, entered, label.value ? binary(Op::Equal, selector, label.value) : is_default);
    const bool ends_run = &label == &stmt.body.back() || (!label.body.empty() && is_jump(label.body.back()));
    if (ends_run && !label.body.empty() && label.body.back().kind == StmtKind::Break) label.body.pop_back();
    redirect(label.body, StmtKind::Break, end);
    if (!ends_run) {
      if (!label.body.empty()) run.push_back(if_then(entered, std::move(label.body)));
      continue;
    }
    append(run, std::move(label.body));
    out.push_back(if_then(std::exchange(entered, boolean(false)), std::exchange(run, {})));
  }
  out.push_back(jump(StmtKind::Label, end));
}

/// Removes the Gotos to one label from a block that ends at that label.
class Exit {
 public:
  Exit(std::string_view label, ExprPtr has_left) : label_(label), has_left_(std::move(has_left)) {}

  bool is_in(const Stmt& stmt) const {
    return contains(stmt, [&](const Stmt& inner) { return is_exit(inner); });
  }

  void remove_from(Block& block) const {
    const auto found = std::ranges::find_if(block, [&](const Stmt& stmt) { return is_in(stmt); });
    if (found == block.end()) return;
    Block rest = split_off(block, found - block.begin() + 1);
    Stmt& stmt = block.back();
    if (is_exit(stmt)) {
      stmt = leave(stmt);
      return;
    }
    if (stmt.kind == StmtKind::Loop) {
      remove_from_loop(stmt.body);
      remove_from_loop(stmt.other);
    } else {
      // What follows `if (c) return;` is its else branch, which needs no flag.
      if (always_exits(stmt.body)) append(stmt.other, std::exchange(rest, {}));
      if (always_exits(stmt.other)) append(stmt.body, std::exchange(rest, {}));
      remove_from(stmt.body);
      remove_from(stmt.other);
    }
    if (rest.empty()) return;
    remove_from(rest);
    const Location location = rest.front().location;
    block.push_back(if_then(unary(Op::Not, has_left_), std::move(rest)));
    block.back().location = location;
  }

 private:
  bool is_exit(const Stmt& stmt) const { return stmt.kind == StmtKind::Goto && stmt.name == label_; }

  bool always_exits(const Block& block) const {
    if (block.empty()) return false;
    const Stmt& last = block.back();
    return is_exit(last) || (last.kind == StmtKind::If && always_exits(last.body) && always_exits(last.other));
  }

  Stmt leave(const Stmt& exit) const {
    Stmt stmt = assign(has_left_, boolean(true));
    stmt.location = exit.location;
    stmt.comment = exit.comment;
    return stmt;
  }

  void remove_from_loop(Block& block) const {
    expand(block, [&](Stmt stmt, Block& out) {
      const auto sets_flag = [&](const Stmt& inner) { return inner.target == has_left_; };
      const bool is_left_loop = stmt.kind == StmtKind::Loop && contains(stmt, sets_flag);
      if (is_exit(stmt)) return append(out, {leave(stmt), jump(StmtKind::Break)});
      out.push_back(std::move(stmt));
      if (is_left_loop) out.push_back(if_then(has_left_, {jump(StmtKind::Break)}));
    });
  }

  std::string_view label_;
  ExprPtr has_left_;
};

/// If `stmt` is a declaration, moves that to `declarations` and leaves an assignment or an empty Scope.
void hoist(Stmt& stmt, Block& declarations) {
  if (stmt.kind != StmtKind::Declare) return;
  declarations.push_back(declare(stmt.target->variable));
  stmt.kind = stmt.value ? StmtKind::Assign : StmtKind::Scope;
  if (!stmt.value) stmt.target = nullptr;
}

bool goes_to(const Block& block, std::string_view label) {
  return contains(block, [&](const Stmt& stmt) { return stmt.kind == StmtKind::Goto && stmt.name == label; });
}

void remove_forward_gotos(Module& module, Block& block) {
  Block done;
  for (Stmt& stmt : block) {
    remove_forward_gotos(module, stmt.body);
    remove_forward_gotos(module, stmt.other);
    if (stmt.kind == StmtKind::Label && goes_to(done, stmt.name)) {
      Variable* flag = module.new_variable("has_left", bool_type());
      const Exit exit(stmt.name, ref(flag));
      Block skipped =
          split_off(done, std::ranges::find_if(done, [&](const Stmt& s) { return exit.is_in(s); }) - done.begin());
      done.push_back(declare(flag, boolean(false)));
      for (Stmt& inner : skipped) hoist(inner, done);
      exit.remove_from(skipped);
      append(done, std::move(skipped));
    }
    done.push_back(std::move(stmt));
  }
  block = std::move(done);
}

}  // namespace

void hoist_all_declarations(Block& block, Block& declarations) {
  expand(block, [&](Stmt stmt, Block& out) {
    hoist(stmt, declarations);
    out.push_back(std::move(stmt));
  });
}

void replace_returns(Block& body, const ExprPtr& result, std::string_view end) {
  if (!body.empty() && body.back().kind == StmtKind::Return) body.back().name = end;  // it is there already
  expand(body, [&](Stmt stmt, Block& out) {
    if (stmt.kind != StmtKind::Return) return out.push_back(std::move(stmt));
    if (result && stmt.value) out.push_back(assign(result, stmt.value));
    if (stmt.name.empty()) out.push_back(jump(StmtKind::Goto, end));
  });
  if (goes_to(body, end)) body.push_back(jump(StmtKind::Label, end));
}

void remove_jumps(Module& module, Function& function) {
  replace_returns(function.body, nullptr, "kernel end");
  simplify(function.body);
  size_t labels = 0;
  const auto new_label = [&] { return intern(fmt::format("exit {}", labels++)); };
  expand(function.body, [&](Stmt stmt, Block& out) {
    if (stmt.kind == StmtKind::Switch) return lower_switch(module, std::move(stmt), new_label(), out);
    if (stmt.kind == StmtKind::Loop && jumps_out(stmt.body, StmtKind::Continue)) {
      const std::string_view end = new_label();
      redirect(stmt.body, StmtKind::Continue, end);
      stmt.body.push_back(jump(StmtKind::Label, end));
    }
    out.push_back(std::move(stmt));
  });
  remove_forward_gotos(module, function.body);
  if (contains(function.body, [](const Stmt& stmt) { return stmt.kind == StmtKind::Goto; })) return;
  expand(function.body, [](Stmt stmt, Block& out) {
    if (stmt.kind != StmtKind::Label) out.push_back(std::move(stmt));
  });
  simplify(function.body);
}

}  // namespace kernport
