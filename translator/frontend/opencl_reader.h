#pragma once

#include <span>
#include <string>
#include <vector>

#include "translator/ir/module.h"

namespace kernport {

/// One OpenCL C translation unit.
struct SourceUnit {
  std::string name;  // the file name in messages; quoted includes are looked for beside it
  std::string text;
  std::vector<std::string> options;  // -I, -D, -w, -Werror and -cl-*, as clBuildProgram takes them
};

/// Parses and links `units`. Clang's warnings are appended to `warnings`. Throws SourceError.
ir::Module read_opencl(std::span<const SourceUnit> units, std::string& warnings);

}  // namespace kernport
