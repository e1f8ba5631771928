#pragma once

#include <unordered_map>
#include <unordered_set>

#include "translator/ir/module.h"

namespace kernport {

/// The variables that only their own name can reach: private scalars whose address is never taken.
class Registers {
 public:
  explicit Registers(const ir::Function& function);

  bool contains(const ir::Variable* variable) const;
  /// The variable that `expr` is, if that is a register.
  ir::Variable* of(const ir::ExprPtr& expr) const;
  bool is_address_taken(const ir::Variable* variable) const { return address_taken_.contains(variable); }
  /// Whether `variable` is a register that is never assigned after its declaration.
  bool is_fixed(const ir::Variable* variable) const { return contains(variable) && !assigned_.contains(variable); }
  /// What a fixed register is declared with, or null.
  ir::ExprPtr fixed_value(const ir::Variable* variable) const;
  /// Whether `expr` reads only fixed registers, and so has its value wherever they are in scope.
  bool is_stable(const ir::ExprPtr& expr) const;
  /// Whether `expr` reads anything but registers.
  bool reads_memory(const ir::ExprPtr& expr) const;

 private:
  std::unordered_set<const ir::Variable*> address_taken_;
  std::unordered_set<const ir::Variable*> assigned_;
  std::unordered_map<const ir::Variable*, ir::ExprPtr> initial_values_;
};

/// The variables that `stmt` declares or stores to by name, at any depth.
std::unordered_set<const ir::Variable*> written_variables(const ir::Stmt& stmt);

}  // namespace kernport
