#pragma once

#include "translator/ir/module.h"

namespace kernport {

/// Folds constants and identities. Floating-point arithmetic is left as it is.
ir::ExprPtr simplify(const ir::ExprPtr& expr);

/// Simplifies every expression, drops code that cannot run, and opens Scopes that have no mark.
void simplify(ir::Block& block);

}  // namespace kernport
