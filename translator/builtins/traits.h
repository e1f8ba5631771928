// What a rewriter needs to know of the built-ins that expand_builtins leaves.
#pragma once

#include <string_view>

#include "translator/ir/type.h"

namespace kernport {

/// Whether the header has `NAME_lanes<N>(result, args...)` for the function `name` with the result `type`. It is far
/// faster than the scalar function in a lane loop. All of its arguments have that type.
bool has_lanes_form(std::string_view name, ir::TypePtr type);

/// The header that declares `name`, or nothing if kernport/builtins.h does.
std::string_view header_for(std::string_view name);

}  // namespace kernport
