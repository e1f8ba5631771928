#pragma once

#include "translator/ir/module.h"

namespace kernport {

/// Rewrites the calls of OpenCL C's built-in functions as plain IR and the functions of kernport/builtins.h. After it:
/// - an Op::Builtin is a basic work-item query, such as get_local_id, or applies to each component by itself;
/// - a Call with no callee is "barrier", or a "sub_group_*" operation, or is run by one work-item at a time. Its
///   arguments are scalars.
/// Throws SourceError for a built-in that is not supported.
void expand_builtins(ir::Module& module);

}  // namespace kernport
