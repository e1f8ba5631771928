#pragma once

#include <string_view>

#include "translator/ir/module.h"

namespace kernport::ir {

/// Checks types, scopes and jumps. Throws an InternalError that blames `step`.
void validate(const Function& function, std::string_view step);

}  // namespace kernport::ir
