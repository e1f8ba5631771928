#pragma once

#include <optional>

#include "translator/analysis/registers.h"

namespace kernport {

/// The register that `loop` changes only in its step, by adding a constant, and that constant.
struct Counter {
  ir::Variable* variable;
  int64_t step;
};
std::optional<Counter> find_counter(const ir::Stmt& loop, const Registers& registers);

/// 1 if `index` is `counter` plus something that mentions nothing in `changing`, -1 if it is that minus `counter`.
int step_with(const ir::ExprPtr& index, const ir::Variable* counter,
              const std::unordered_set<const ir::Variable*>& changing);

/// Marks the step of `for (...; i < n; ++i)` as one that cannot wrap, so that it prints as it was written.
void mark_safe_steps(ir::Function& function);

/// Unrolls loops of a few constant trips whose counter indexes a private array, so that the array can be split.
/// The function has no jumps but Break. Returns whether anything changed.
bool unroll_for_private_arrays(ir::Module& module, ir::Function& function);

}  // namespace kernport
