#pragma once

#include "rewriters/openmp/cpp/declarations.h"

namespace kernport::openmp {

/// `function` as a C++ definition called `name`. Its first parameter is `item`, unless `takes_item` is false.
std::string print_function(ir::Function function, const std::string& name, Declarations& declarations,
                           bool takes_item = true);

}  // namespace kernport::openmp
