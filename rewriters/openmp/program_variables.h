#pragma once

#include <optional>

#include "translator/ir/module.h"

namespace kernport::openmp {

/// Gathers the `global` variables into one record that the launch provides, since each kernel may be compiled alone.
/// Returns the function that initializes it, whose only parameter points to the record, if there are any.
std::optional<ir::Function> gather_program_variables(ir::Module& module);

}  // namespace kernport::openmp
