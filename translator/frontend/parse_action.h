#pragma once

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

#include <exception>
#include <functional>

namespace kernport {

/// Parses a file and, if it is valid, calls `use` on its syntax tree.
class ParseAction : public clang::ASTFrontendAction {
 public:
  explicit ParseAction(const std::function<void(clang::ASTContext&)>& use) : use_(use) {}

  std::exception_ptr failure;

 protected:
  virtual bool is_usable() { return !getCompilerInstance().getDiagnostics().hasErrorOccurred(); }

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                        llvm::StringRef /*file*/) override {
    return std::make_unique<clang::ASTConsumer>();
  }

  void EndSourceFileAction() override {
    if (!is_usable()) return;
    try {
      use_(getCompilerInstance().getASTContext());
    } catch (...) {  // an exception must not unwind through Clang
      failure = std::current_exception();
    }
  }

  const std::function<void(clang::ASTContext&)>& use_;
};

}  // namespace kernport
