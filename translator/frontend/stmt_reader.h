#pragma once

#include "translator/frontend/expr_reader.h"

namespace kernport {

/// The statements of a function. `on_exit` runs wherever it returns.
ir::Block read_body(UnitReader& unit, const clang::Stmt& body, ir::Block on_exit = {});

/// A reader of expressions that adds to `block`.
ExprReader expr_reader(UnitReader& unit, ir::Block& block);

}  // namespace kernport
