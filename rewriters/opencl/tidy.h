// Passes that bring the code back to the form in which it was written.
#pragma once

#include <set>

#include "translator/ir/module.h"

namespace kernport::opencl {

/// The name of a Builtin starts with this if it stands for a call that has effects. Only the printer sees those.
inline constexpr char kHasEffects = '!';

/// Puts the values of the reader's temporaries in place of their only use, where that keeps the order of effects.
void fold_temporaries(ir::Function& function);

/// Inlines the short wrappers among the `library` functions, as `__popc` is one of `popcount`, in every function.
/// Turns `*(int*)&x` into a Bitcast, and drops Scopes and temporaries that are not needed.
void tidy(ir::Module& module, const std::set<const ir::Function*>& library);

}  // namespace kernport::opencl
