#pragma once

#include <functional>

namespace kernport {

/// Runs the body of a program that translates, and returns its exit status. What it throws is printed as an error.
int run_translator(const char* program_name, const std::function<int()>& body);

}  // namespace kernport
