#include "translator/passes/rename_registers.h"

#include <algorithm>
#include <utility>

#include "translator/analysis/access.h"
#include "translator/analysis/liveness.h"

namespace kernport {

using namespace ir;

namespace {

/// Makes every assignment of a register a new variable, then merges those that reach a common read.
class Renamer {
 public:
  Renamer(Module& module, Function& function, const Registers& registers)
      : module_(module), registers_(registers), liveness_(function, registers) {
    walk(function.body);
    rewrite_exprs(function.body, [&](const ExprPtr& expr) {
      return parents_.contains(expr->variable) ? ref(leader(expr->variable)) : expr;
    });
  }

 private:
  /// The lives that registers had before the assignments since some point.
  using Changes = std::vector<std::pair<Variable*, Variable*>>;
  /// The registers assigned on one path, each with its life at the end.
  using Path = std::unordered_map<Variable*, Variable*>;

  Variable* leader(Variable* life) {
    while (parents_.at(life) != life) life = parents_[life] = parents_[parents_[life]];
    return life;
  }

  Variable* merge(Variable* a, Variable* b) {
    if (a == nullptr || b == nullptr) return a != nullptr ? a : b;
    return parents_[leader(b)] = leader(a);
  }

  void set(Variable* variable, Variable* life) {
    changes_.emplace_back(variable, std::exchange(current_[variable], life));
  }

  Path path_since(size_t mark) {
    Path path;
    for (size_t i = mark; i < changes_.size(); ++i) path[changes_[i].first] = current_[changes_[i].first];
    return path;
  }

  void undo(size_t mark) {
    for (; changes_.size() > mark; changes_.pop_back()) current_[changes_.back().first] = changes_.back().second;
  }

  void join(const Stmt& construct, const std::vector<Path>& paths) {
    Path joined;
    for (const Path& path : paths) joined.insert(path.begin(), path.end());
    for (const auto& [variable, any_life] : joined) {
      if (!liveness_.is_live_after(construct, variable)) continue;
      Variable* life = any_life;
      for (const Path& path : paths)
        life = merge(life, path.contains(variable) ? path.at(variable) : current_[variable]);
      set(variable, life);
    }
  }

  void rename_reads(Stmt& stmt) {
    const auto rename = [&](const ExprPtr& operand) {
      return rewrite(operand, [&](const ExprPtr& expr) {
        const auto found = current_.find(expr->variable);
        return found != current_.end() && found->second != nullptr ? ref(found->second) : expr;
      });
    };
    const ExprPtr target = registers_.of(stmt.target) != nullptr ? std::exchange(stmt.target, nullptr) : nullptr;
    map_operands(stmt, rename);
    if (target) stmt.target = target;
  }

  /// False if control never reaches the end of `block`. Then what follows the last Break is dropped.
  bool walk(Block& block) {
    for (size_t i = 0; i < block.size(); ++i) {
      if (walk(block[i])) continue;
      block.resize(i + 1);
      return false;
    }
    return true;
  }

  bool walk(Stmt& stmt) {
    rename_reads(stmt);
    if (Variable* variable = registers_.of(stmt.target)) {
      Variable* life = module_.copy_variable(*variable);
      parents_[life] = life;
      set(variable, life);
      stmt.target = ref(life);
    }
    if (stmt.kind == StmtKind::Break) {
      exits_.push_back(path_since(loop_mark_));
      return false;
    }
    if (stmt.kind == StmtKind::Loop) return walk_loop(stmt);
    if (stmt.kind != StmtKind::If) return walk(stmt.body);
    std::vector<Path> paths;
    const size_t mark = changes_.size();
    for (Block* branch : {&stmt.body, &stmt.other}) {
      if (walk(*branch)) paths.push_back(path_since(mark));
      undo(mark);
    }
    join(stmt, paths);
    return !paths.empty();
  }

  bool walk_loop(Stmt& stmt) {
    const size_t outer_mark = std::exchange(loop_mark_, changes_.size());
    std::vector<Path> outer_exits = std::exchange(exits_, {});
    if (int_value(stmt.value) != 1) exits_.emplace_back();
    const bool reaches_step = walk(stmt.body);
    if (!reaches_step) stmt.other.clear();
    const Path trip = reaches_step && walk(stmt.other) ? path_since(loop_mark_) : Path{};
    undo(loop_mark_);
    for (const auto& [variable, life] : trip) {
      if (liveness_.is_live_into(stmt, variable)) merge(current_[variable], life);
    }
    join(stmt, exits_);
    loop_mark_ = outer_mark;
    return !std::exchange(exits_, std::move(outer_exits)).empty();
  }

  Module& module_;
  const Registers& registers_;
  Liveness liveness_;
  std::unordered_map<Variable*, Variable*> parents_;
  Path current_;
  Changes changes_;
  size_t loop_mark_ = 0;
  std::vector<Path> exits_;
};

/// The private variable that `stmt` does nothing but set, or null.
const Variable* only_effect(const Stmt& stmt) {
  if (stmt.kind != StmtKind::Assign && stmt.kind != StmtKind::Declare) return nullptr;
  const Variable* variable = place_root(*stmt.target).variable;
  return variable != nullptr && variable->is_private() ? variable : nullptr;
}

bool has_optional_result(const Stmt& stmt) {
  return stmt.kind == StmtKind::Call && stmt.target && stmt.target->op == Op::Variable &&
         stmt.name.find("atomic_") != std::string_view::npos;
}

/// For each register, the first statement that mentions it in the innermost block that holds all mentions.
class Homes {
 public:
  Homes(const Function& function, const Registers& registers) : registers_(registers) {
    walk(function.body);
    for (Variable* parameter : function.parameters) homes_.erase(parameter);
    for (Variable* variable : order_) {
      if (homes_.contains(variable)) declared_at_[homes_[variable].back().stmt].push_back(variable);
    }
  }

  void declare_in(Block& block) {
    Block result;
    for (Stmt& stmt : block) {
      declare_in(stmt.body);
      declare_in(stmt.other);
      for (Variable* variable : declared_at_.contains(&stmt) ? declared_at_[&stmt] : std::vector<Variable*>{}) {
        if (stmt.kind == StmtKind::Assign && stmt.target->variable == variable && !mentions(stmt.value, variable)) {
          stmt.kind = StmtKind::Declare;
        } else {
          result.push_back(declare(variable));
          result.back().location = stmt.location;
        }
      }
      result.push_back(std::move(stmt));
    }
    block = std::move(result);
  }

 private:
  struct Step {
    const Block* block;
    const Stmt* stmt;
  };

  void walk(const Block& block) {
    for (const Stmt& stmt : block) {
      path_.push_back({&block, &stmt});
      for_each_operand(stmt, [&](const ExprPtr& operand) { visit(operand, [&](const ExprPtr& expr) { note(expr); }); });
      walk(stmt.body);
      walk(stmt.other);
      path_.pop_back();
    }
  }

  void note(const ExprPtr& expr) {
    if (registers_.of(expr) == nullptr) return;
    const auto [entry, is_new] = homes_.try_emplace(expr->variable, path_);
    if (is_new) order_.push_back(expr->variable);
    std::vector<Step>& home = entry->second;
    while (home.size() > path_.size() || home.back().block != path_[home.size() - 1].block) home.pop_back();
  }

  const Registers& registers_;
  std::vector<Step> path_;
  std::vector<Variable*> order_;
  std::unordered_map<Variable*, std::vector<Step>> homes_;
  std::unordered_map<const Stmt*, std::vector<Variable*>> declared_at_;
};

/// Turns the declarations of registers into assignments. One with no value assigns zero, or nothing.
void undeclare(Function& function, const Registers& registers, bool zero_by_default) {
  expand(function.body, [&](Stmt stmt, Block& out) {
    if (stmt.kind == StmtKind::Declare && registers.of(stmt.target) != nullptr) {
      if (!stmt.value && !zero_by_default) return;
      stmt = assign(stmt.target, stmt.value ? stmt.value : zero(stmt.target->type));
    }
    out.push_back(std::move(stmt));
  });
}

}  // namespace

void copy_assigned_parameters(Module& module, Function& function) {
  const Registers registers(function);
  const auto written = written_variables(scope(function.body));
  Substitution copies;
  Block body;
  for (Variable* parameter : function.parameters) {
    if (!written.contains(parameter) && !registers.is_address_taken(parameter)) continue;
    body.push_back(declare(module.copy_variable(*parameter), ref(parameter)));
    copies[parameter] = body.back().target;
  }
  if (copies.empty()) return;
  rewrite_exprs(function.body, [&](const ExprPtr& e) { return e->op == Op::Variable ? substitute(e, copies) : e; });
  append(body, std::move(function.body));
  function.body = std::move(body);
}

void drop_unread(Function& function) {
  std::unordered_map<const Variable*, std::vector<const Stmt*>> setters;
  std::vector<const Stmt*> needed;
  visit(function.body, [&](const Stmt& stmt) {
    const Variable* variable = only_effect(stmt);
    (variable != nullptr ? setters[variable] : needed).push_back(&stmt);
    if (has_optional_result(stmt)) setters.try_emplace(stmt.target->variable);
  });
  while (!needed.empty()) {
    const Stmt& stmt = *needed.back();
    needed.pop_back();
    for_each_operand(stmt, [&](const ExprPtr& operand) {
      if (&operand == &stmt.target && has_optional_result(stmt)) return;
      visit(operand, [&](const ExprPtr& expr) {
        if (const auto node = setters.extract(expr->variable))
          needed.insert(needed.end(), node.mapped().begin(), node.mapped().end());
      });
    });
  }
  expand(function.body, [&](Stmt stmt, Block& out) {
    if (has_optional_result(stmt) && setters.contains(stmt.target->variable)) stmt.target = nullptr;
    if (!setters.contains(only_effect(stmt))) out.push_back(std::move(stmt));
  });
}

void place_declarations(Function& function) {
  const Registers registers(function);
  undeclare(function, registers, false);
  Homes(function, registers).declare_in(function.body);
}

void rename_registers(Module& module, Function& function) {
  copy_assigned_parameters(module, function);
  const Registers registers(function);
  undeclare(function, registers, true);
  const Renamer renamer(module, function, registers);
  drop_unread(function);
  // By the old set: a variable whose address was taken only in dropped code has not been renamed.
  Homes(function, registers).declare_in(function.body);
}

}  // namespace kernport
