#pragma once

#include <string>

#include "translator/ir/module.h"

namespace kernport::ir {

/// The IR as C-like text, for tests and for those who work on passes. Variables that share a name get a suffix.
std::string to_string(const Function& function);
std::string to_string(const ExprPtr& expr);

}  // namespace kernport::ir
