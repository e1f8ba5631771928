#pragma once

#include <string>

namespace clang {
class NamedDecl;
}

namespace kernport {

/// A name in C for what C++ declares, as in "Matrix_float_3" and "Matrix_float_3_times". It need not be unique.
std::string plain_name(const clang::NamedDecl& declaration);

}  // namespace kernport
