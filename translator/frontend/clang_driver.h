#pragma once

#include <functional>
#include <string>

#include "translator/frontend/opencl_reader.h"

namespace clang {
class ASTContext;
}

namespace kernport {

/// Parses `unit` with Clang and, if it is valid, calls `use` on its syntax tree. Throws SourceError.
void parse_opencl(const SourceUnit& unit, std::string& warnings, const std::function<void(clang::ASTContext&)>& use);

}  // namespace kernport
