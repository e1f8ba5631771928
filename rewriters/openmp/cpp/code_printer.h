#pragma once

#include "rewriters/openmp/cpp/declarations.h"

namespace kernport::openmp {

struct FunctionStyle {
  bool takes_item = true;  // as its first parameter
  bool has_source_lines = false;
};

/// `function` as a C++ definition called `name`.
std::string print_function(ir::Function function, const std::string& name, Declarations& declarations,
                           FunctionStyle style);

}  // namespace kernport::openmp
