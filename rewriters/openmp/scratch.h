#pragma once

#include "rewriters/openmp/version.h"

namespace kernport::openmp {

/// A record in scratch memory, whose fields stand in for variables.
class ScratchRecord {
 public:
  /// `name` is that of the pointer to the records, and `type_name` that of their type.
  ScratchRecord(ir::Module& module, const std::string& name, const std::string& type_name);

  /// Adds a field, and gives it within the record at `position`.
  ir::ExprPtr add(const ir::Variable& variable, const ir::ExprPtr& position);
  /// The statement that makes `variable` a name for a new field of the record at `position`.
  ir::Stmt alias(ir::Variable* variable, const ir::ExprPtr& position);
  /// Gives `version` room for `count` records, unless they are empty. No field can be added afterwards.
  void reserve(const ir::ExprPtr& count, Version& version);

 private:
  ir::Type* record_;
  ir::Variable* pointer_;
};

ir::Stmt alias(ir::Variable* variable, ir::ExprPtr place);
ir::ExprPtr size_constant(size_t value);
/// A work-item query such as get_local_size.
ir::ExprPtr query(std::string_view name, unsigned dimension);

/// Moves the local variables, and the private ones that a small stack has no room for, to scratch memory.
void move_to_scratch(ir::Module& module, Version& version);

/// The most bytes of private variables that one function keeps on the stack, which may be a host program's.
inline constexpr size_t kStackBudget = size_t{48} * 1024;

/// Whether `function` has no loop and no call, so that its size says how long it takes.
bool is_straight(const ir::Function& function);

}  // namespace kernport::openmp
