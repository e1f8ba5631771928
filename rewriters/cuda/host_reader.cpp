#include "rewriters/cuda/host_reader.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/Mangle.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <fmt/format.h>

#include "rewriters/cuda/editor.h"
#include "rewriters/cuda/spelling.h"

namespace kernport::cuda {
namespace {

using namespace clang;

constexpr const char* kDroppedBody = "{ __builtin_trap(); /* device code */ }";

/// The captures that the capture default stands for, in the order of the closure's fields.
std::string implicit_captures(const LambdaExpr& lambda) {
  std::vector<std::string> names;
  for (const LambdaCapture& capture : lambda.implicit_captures()) {
    std::string name = "this";
    if (capture.capturesVariable())
      name = (capture.getCaptureKind() == LCK_ByRef ? "&" : "") + capture.getCapturedVar()->getName().str();
    const auto* parameter = capture.capturesVariable() ? dyn_cast<ParmVarDecl>(capture.getCapturedVar()) : nullptr;
    if (parameter != nullptr) {
      const FunctionDecl* pattern = cast<FunctionDecl>(parameter->getDeclContext())->getTemplateInstantiationPattern();
      const auto is_its_pack = [&](const ParmVarDecl* each) {
        return each->isParameterPack() && each->getName() == parameter->getName();
      };
      if (pattern != nullptr && llvm::any_of(pattern->parameters(), is_its_pack)) name += "...";
    }
    if (!llvm::is_contained(names, name)) names.push_back(name);
  }
  return fmt::to_string(fmt::join(names, ", "));
}

class HostReader : public DynamicRecursiveASTVisitor {
 public:
  HostReader(ASTContext& context, Editor& editor)
      : context_(context), editor_(editor), mangler_(context.createMangleContext(context.getAuxTargetInfo())) {
    ShouldVisitTemplateInstantiations = true;
  }

  HostUnit read() {
    TraverseAST(context_);
    for (const auto& [location, lambda] : lambdas_) port_lambda(lambda);
    return {editor_.finish(), std::move(symbols_)};
  }

  bool TraverseDecl(Decl* declaration) override {
    if (declaration == nullptr) return true;
    if (!isa<TranslationUnitDecl>(declaration) && !editor_.is_users(declaration->getLocation())) return true;
    const auto* function = dyn_cast<FunctionDecl>(declaration);
    if (function == nullptr || !function->doesThisDeclarationHaveABody() || function->isDefaulted()) {
      return DynamicRecursiveASTVisitor::TraverseDecl(declaration);
    }
    const bool is_written = !function->isTemplateInstantiation();
    if (function->hasAttr<CUDAGlobalAttr>()) {
      if (is_written) replace_kernel_body(*function);
      if (!function->isTemplated()) add_kernel(*function);
    } else if (!is_device_only(*function) || function->isConstexpr()) {
      return DynamicRecursiveASTVisitor::TraverseDecl(declaration);
    } else if (is_written) {
      editor_.replace(function->getBody()->getSourceRange(), kDroppedBody);
    }
    return true;
  }

  bool TraverseLambdaExpr(LambdaExpr* expression) override {
    Lambda& lambda = lambdas_[expression->getBeginLoc()];
    if (lambda.written == nullptr || expression->getLambdaClass()->isDependentContext()) lambda.written = expression;
    if (!expression->getLambdaClass()->isDependentContext()) lambda.instances.push_back(expression);
    return is_device_only(*expression->getCallOperator()) || DynamicRecursiveASTVisitor::TraverseLambdaExpr(expression);
  }

  bool VisitVarDecl(VarDecl* variable) override {
    const auto is_written = [](const Attr* attribute) { return attribute != nullptr && !attribute->isImplicit(); };
    const bool is_on_device =
        is_written(variable->getAttr<CUDADeviceAttr>()) || is_written(variable->getAttr<CUDAConstantAttr>());
    if (is_on_device && !variable->hasAttr<CUDASharedAttr>() &&
        variable->getDeclContext()->getRedeclContext()->isFileContext() && !variable->isTemplated() &&
        variable->isThisDeclarationADefinition() == VarDecl::Definition) {
      add_symbol(*variable, {"&" + qualified_name(*variable, editor_), mangled(variable), false});
    }
    return true;
  }

  bool VisitCUDAKernelCallExpr(CUDAKernelCallExpr* launch) override {
    const SourceLocation chevrons = launch->getConfig()->getBeginLoc();
    if (chevrons.isMacroID() && context_.getSourceManager().isMacroBodyExpansion(chevrons) &&
        context_.getSourceManager().isAtStartOfImmediateMacroExpansion(chevrons)) {
      editor_.expand_macro_at(chevrons);
    }
    return true;
  }

 private:
  struct Lambda {
    const LambdaExpr* written = nullptr;
    std::vector<const LambdaExpr*> instances;
  };

  std::string mangled(GlobalDecl declaration) const {
    const auto* named = cast<NamedDecl>(declaration.getDecl());
    if (!mangler_->shouldMangleDeclName(named)) return named->getName().str();
    std::string name;
    llvm::raw_string_ostream stream(name);
    mangler_->mangleName(declaration, stream);
    return name;
  }

  void add_symbol(const NamedDecl& declaration, HostSymbol symbol) {
    const auto [entry, is_new] = names_by_address_.emplace(symbol.address, symbol.mangled_name);
    if (entry->second != symbol.mangled_name || symbol.address.find("(unnamed ") != std::string::npos) {
      throw SourceError(
          editor_.place_of(declaration.getLocation()),
          "ported code cannot name this instance of '" + declaration.getName().str() + "': " + symbol.address);
    }
    if (is_new) symbols_.push_back(std::move(symbol));
  }

  void add_kernel(const FunctionDecl& kernel) {
    add_symbol(kernel,
               {kernel_address(kernel, editor_), mangled(GlobalDecl(&kernel, KernelReferenceKind::Kernel)), true});
    for (const CXXRecordDecl* lambda : lambda_arguments(kernel)) passed_to_kernels_.insert(lambda->getLocation());
  }

  void replace_kernel_body(const FunctionDecl& kernel) {
    std::vector<std::string> words = {own_address(kernel, editor_)};
    for (const ParmVarDecl* parameter : kernel.parameters()) {
      words.push_back(parameter_name(*parameter, words.size(), editor_) + (parameter->isParameterPack() ? "..." : ""));
    }
    editor_.replace(kernel.getBody()->getSourceRange(),
                    fmt::format("{{ kernport::cuda::launch({}); }}", fmt::join(words, ", ")));
  }

  /// Without its body a lambda would capture nothing, and compilers differ on the order of implicit captures.
  void write_out_captures(const Lambda& lambda) {
    const LambdaExpr& written = *lambda.written;
    if (written.getCaptureDefault() == LCD_None || lambda.instances.empty()) return;
    const std::string captures = implicit_captures(*lambda.instances.front());
    if (llvm::any_of(lambda.instances, [&](const LambdaExpr* each) { return implicit_captures(*each) != captures; })) {
      throw SourceError(editor_.place_of(written.getBeginLoc()),
                        "what this lambda captures depends on template arguments; list its captures");
    }
    if (written.explicit_captures().empty()) return editor_.replace(written.getCaptureDefaultLoc(), captures);
    // The default's comma goes with it.
    editor_.replace({written.getCaptureDefaultLoc(), editor_.token_after(written.getCaptureDefaultLoc())}, "");
    if (!captures.empty()) editor_.insert_before(written.getIntroducerRange().getEnd(), ", " + captures);
  }

  void port_lambda(const Lambda& lambda) {
    const LambdaExpr& written = *lambda.written;
    const bool is_for_device = is_device_only(*written.getCallOperator());
    if (!is_for_device && !passed_to_kernels_.contains(written.getBeginLoc())) return;
    if (llvm::any_of(lambda.instances,
                     [](const LambdaExpr* each) { return !each->getLambdaClass()->hasTrivialDestructor(); })) {
      throw SourceError(editor_.place_of(written.getBeginLoc()),
                        "a ported lambda for the device cannot capture an object that has a destructor");
    }
    write_out_captures(lambda);
    if (is_for_device) editor_.replace(written.getBody()->getSourceRange(), kDroppedBody);
    const CXXRecordDecl& type = *written.getLambdaClass();
    editor_.insert_before(written.getBeginLoc(),
                          fmt::format("kernport::cuda::{}closure<{}>(", is_called_on_host(type) ? "callable_" : "",
                                      lambda_tag(type, editor_)));
    editor_.insert_after(written.getEndLoc(), ")");
  }

  ASTContext& context_;
  Editor& editor_;
  std::unique_ptr<MangleContext> mangler_;
  std::vector<HostSymbol> symbols_;
  std::map<std::string, std::string> names_by_address_;
  std::map<SourceLocation, Lambda> lambdas_;
  std::set<SourceLocation> passed_to_kernels_;
};

class ReadHost : public ASTFrontendAction {
 public:
  HostUnit unit;
  std::exception_ptr failure;

 private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& /*compiler*/, StringRef /*file*/) override {
    return std::make_unique<ASTConsumer>();
  }

  void ExecuteAction() override {
    Editor editor(getCompilerInstance().getPreprocessor());
    ASTFrontendAction::ExecuteAction();
    if (getCompilerInstance().getDiagnostics().hasErrorOccurred()) return;
    try {
      unit = HostReader(getCompilerInstance().getASTContext(), editor).read();
    } catch (...) {  // an exception must not unwind through Clang
      failure = std::current_exception();
    }
  }
};

}  // namespace

HostUnit read_host(const CudaUnit& unit) {
  const std::vector<std::string> words = cuda_command_line(unit, CudaSide::Host);
  std::vector<const char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(word.c_str());
  pointers.push_back("-w");  // the device's pass has given the warnings
  std::shared_ptr<CompilerInvocation> invocation = createInvocation(pointers);
  if (!invocation) throw SourceError("error: cannot parse '" + unit.path + "' with these options");
  invocation->getFrontendOpts().DisableFree = false;

  std::string messages;
  llvm::raw_string_ostream stream(messages);
  CompilerInstance compiler(std::move(invocation));
  TextDiagnosticPrinter printer(stream, compiler.getDiagnosticOpts());
  compiler.createVirtualFileSystem();
  compiler.createDiagnostics(&printer, false);
  compiler.setVerboseOutputStream(stream);
  ReadHost action;
  if (!compiler.ExecuteAction(action)) throw SourceError(StringRef(messages).rtrim().str());
  if (action.failure) std::rethrow_exception(action.failure);
  return std::move(action.unit);
}

}  // namespace kernport::cuda
