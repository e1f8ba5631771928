#include "translator/frontend/clang_driver.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Rewrite/Frontend/Rewriters.h>

#include <algorithm>

#include "translator/frontend/opencl_features.h"
#include "translator/frontend/parse_action.h"
#include "translator/frontend/preprocess.h"

namespace kernport {
namespace {

void add_feature_arguments(bool is_opencl_3, std::vector<std::string>& arguments) {
  std::string enabled = "-cl-ext=-all";
  const auto enable = [&](std::string_view name) {
    enabled += ",+" + std::string(name);
    arguments.push_back("-D" + std::string(name) + "=1");  // Clang defines only the names that it knows
  };
  std::ranges::for_each(kOpenclExtensions, enable);
  if (is_opencl_3) std::ranges::for_each(kOpenclFeatures, enable);
  arguments.push_back(enabled);
  if (std::ranges::count(kOpenclFeatures, "__opencl_c_images") != 0) arguments.emplace_back("-D__IMAGE_SUPPORT__=1");
}

/// Options that permit or ask for something that changes nothing here.
bool is_ignored(std::string_view option) {
  return option == "-g" || option.starts_with("-O") || option == "-cl-denorms-are-zero" ||
         option == "-cl-no-subgroup-ifp" || option == "-cl-strict-aliasing";
}

std::vector<std::string> clang_arguments(const SourceUnit& unit) {
  std::vector<std::string> arguments{
      "-triple=x86_64-unknown-linux-gnu", "-xcl", "-cl-std=CL1.2", "-finclude-default-header",
      "-fdeclare-opencl-builtins", "-fparse-all-comments", "-fno-caret-diagnostics", "-ferror-limit", "20",
      "-internal-isystem", std::string(KERNPORT_CLANG_RESOURCE_DIR) + "/include", "-D__OPENCL_VERSION__=300",
      "-D__KERNPORT__=1",
      // Other OpenCL compilers let these pass, and real kernels rely on it.
      "-Wno-error=incompatible-pointer-types", "-Wno-error=int-conversion", "-Wno-error=implicit-int"};
  add_feature_arguments(std::ranges::count(unit.options, "-cl-std=CL3.0") != 0, arguments);
  for (auto option = unit.options.begin(); option != unit.options.end(); ++option) {
    if (is_ignored(*option)) continue;
    const bool takes_value = option->starts_with("-I") || option->starts_with("-D") || option->starts_with("-U");
    if (!takes_value && !option->starts_with("-cl-") && !option->starts_with("-W") && *option != "-w") {
      throw SourceError("error: unknown build option '" + *option + "'");
    }
    arguments.push_back(*option);
    if (!takes_value || option->size() > 2) continue;
    if (++option == unit.options.end()) throw SourceError("error: '" + arguments.back() + "' needs a value");
    arguments.push_back(*option);
  }
  return arguments;
}

void run(const SourceUnit& unit, clang::FrontendAction& action, std::string& warnings,
         std::span<const std::string> last_arguments = {}) {
  std::string messages;
  llvm::raw_string_ostream stream(messages);
  clang::DiagnosticOptions style;
  style.ShowPresumedLoc = true;
  clang::TextDiagnosticPrinter printer(stream, style);

  clang::CompilerInstance compiler;
  compiler.createVirtualFileSystem();
  compiler.createDiagnostics(&printer, false);
  std::vector<std::string> arguments = clang_arguments(unit);
  arguments.insert(arguments.end(), last_arguments.begin(), last_arguments.end());
  std::vector<const char*> pointers;
  pointers.reserve(arguments.size());
  for (const std::string& argument : arguments) pointers.push_back(argument.c_str());
  if (!clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), pointers, compiler.getDiagnostics())) {
    throw SourceError(messages);
  }
  if (compiler.getLangOpts().OpenCLCPlusPlus) throw SourceError("error: C++ for OpenCL is not supported");
  compiler.createDiagnostics(&printer, false);  // again, now with the warning options
  compiler.getFrontendOpts().Inputs = {{unit.name, clang::InputKind(clang::Language::OpenCL)}};
  compiler.getPreprocessorOpts().addRemappedFile(unit.name,
                                                 llvm::MemoryBuffer::getMemBufferCopy(unit.text, unit.name).release());
  if (!compiler.ExecuteAction(action)) throw SourceError(llvm::StringRef(messages).rtrim().str());
  warnings += messages;
}

class InlineIncludes : public clang::PreprocessorFrontendAction {
 public:
  std::string text;

 private:
  void ExecuteAction() override {
    llvm::raw_string_ostream stream(text);
    clang::PreprocessorOutputOptions options;
    options.ShowLineMarkers = true;
    clang::RewriteIncludesInInput(getCompilerInstance().getPreprocessor(), &stream, options);
  }
};

}  // namespace

void parse_opencl(const SourceUnit& unit, std::string& warnings, const std::function<void(clang::ASTContext&)>& use) {
  ParseAction action(use);
  run(unit, action, warnings);
  if (action.failure) std::rethrow_exception(action.failure);
}

void run_clang(const SourceUnit& unit, clang::FrontendAction& action, std::string& warnings,
               std::span<const std::string> arguments) {
  run(unit, action, warnings, arguments);
}

void check_opencl(const SourceUnit& unit, std::string& warnings) {
  parse_opencl(unit, warnings, [](clang::ASTContext&) {});
}

std::string preprocess_opencl(const SourceUnit& unit, std::string& warnings) {
  InlineIncludes action;
  run(unit, action, warnings);
  return std::move(action.text);
}

}  // namespace kernport
