#pragma once

#include <functional>
#include <string>

#include "translator/frontend/opencl_reader.h"

namespace clang {
class ASTContext;
class FrontendAction;
}  // namespace clang

namespace kernport {

/// Parses `unit` with Clang and, if it is valid, calls `use` on its syntax tree. Throws SourceError.
void parse_opencl(const SourceUnit& unit, std::string& warnings, const std::function<void(clang::ASTContext&)>& use);

/// Runs `action` on `unit`. `arguments` are for Clang's front end, and override the usual ones. Throws SourceError.
void run_clang(const SourceUnit& unit, clang::FrontendAction& action, std::string& warnings,
               std::span<const std::string> arguments);

}  // namespace kernport
