#pragma once

#include "translator/frontend/unit_reader.h"

namespace kernport {

/// The statements of a function.
ir::Block read_body(UnitReader& unit, const clang::Stmt& body);

}  // namespace kernport
