// How ported host code names kernels, variables and lambdas.
#pragma once

#include <string>
#include <vector>

namespace clang {
class CXXRecordDecl;
class Decl;
class FunctionDecl;
class NamedDecl;
}  // namespace clang

namespace kernport::cuda {

class Editor;

/// The name of a parameter of a function or template, which is given one if it has none.
std::string parameter_name(const clang::NamedDecl& parameter, unsigned index, Editor& editor);

/// As code at the end of the file names it, with its template arguments.
std::string qualified_name(const clang::NamedDecl& declaration, const Editor& editor);

/// An expression for the address of one instance of a kernel, which is valid at the end of the file.
std::string kernel_address(const clang::FunctionDecl& kernel, const Editor& editor);

/// An expression for the same address, which is valid in the kernel's own definition.
std::string own_address(const clang::FunctionDecl& definition, Editor& editor);

/// The type that tells the closures of one lambda from all others, as the code around the lambda names it.
std::string lambda_tag(const clang::CXXRecordDecl& lambda, Editor& editor);

/// The lambdas whose types are in the template arguments of `instance`.
std::vector<const clang::CXXRecordDecl*> lambda_arguments(const clang::Decl& instance);

/// Whether its author marked it __device__ and not __host__.
bool is_device_only(const clang::FunctionDecl& function);

/// Whether the closure's own type has to be one that the host can call.
bool is_called_on_host(const clang::CXXRecordDecl& lambda);

}  // namespace kernport::cuda
