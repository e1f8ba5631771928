#include "translator/frontend/cuda_reader.h"

#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/core.h>

#include <algorithm>

#include "translator/frontend/cuda_unit_reader.h"
#include "translator/frontend/parse_action.h"
#include "translator/ir/validate.h"

namespace kernport {
namespace {

/// Notes the headers of unsupported libraries, and the code that is for other architectures.
class DirectiveWatcher : public clang::PPCallbacks {
 public:
  DirectiveWatcher(const clang::Preprocessor& preprocessor, CudaProgram& program)
      : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()), program_(program) {}

 private:
  /// Skips the file, so that the rest is still parsed.
  bool FileNotFound(llvm::StringRef name) override {
    const UnsupportedFeature* feature = feature_of_header(name);
    if (feature == nullptr) return false;
    auto* lexer = static_cast<clang::Lexer*>(preprocessor_.getCurrentFileLexer());
    Location where = to_location(sources_, lexer->getSourceLocation().getLocWithOffset(-1));
    where.column = 1;
    program_.unsupported.push_back({feature, where, name.str()});
    return true;
  }

  void InclusionDirective(clang::SourceLocation hash, const clang::Token& /*directive*/, llvm::StringRef name,
                          bool /*is_angled*/, clang::CharSourceRange /*range*/, clang::OptionalFileEntryRef file,
                          llvm::StringRef /*search_path*/, llvm::StringRef /*relative_path*/,
                          const clang::Module* /*module*/, bool /*is_imported*/,
                          clang::SrcMgr::CharacteristicKind kind) override {
    const UnsupportedFeature* feature = feature_of_header(name);
    if (feature == nullptr || (file && !clang::SrcMgr::isSystem(kind)) || sources_.isInSystemHeader(hash)) return;
    program_.unsupported.push_back({feature, to_location(sources_, hash), name.str()});
  }

  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation /*end*/) override {
    if (sources_.isInSystemHeader(range.getBegin())) return;
    const auto [file, offset] = sources_.getDecomposedLoc(range.getBegin());
    const llvm::StringRef directive = sources_.getBufferData(file).substr(offset).split('\n').first;
    if (directive.contains("__CUDA_ARCH__") && directive.find_first_of("<>=") != llvm::StringRef::npos) {
      program_.other_architectures.push_back(to_location(sources_, range.getBegin()));
    }
  }

  const clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  CudaProgram& program_;
};

/// Turns the errors that come from using an unsupported feature into uses of it.
class ErrorSorter : public clang::TextDiagnosticPrinter {
 public:
  ErrorSorter(llvm::raw_ostream& stream, clang::DiagnosticOptions& style, CudaProgram& program)
      : TextDiagnosticPrinter(stream, style), program_(program) {}

 private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& info) override {
    TextDiagnosticPrinter::HandleDiagnostic(level, info);
    if (level < clang::DiagnosticsEngine::Error || !info.hasSourceManager()) return;
    llvm::SmallString<200> buffer;
    info.FormatDiagnostic(buffer);
    const llvm::StringRef message = buffer;
    const Location where = to_location(info.getSourceManager(), info.getLocation());
    const llvm::StringRef name = message.split('\'').second.split('\'').first;
    const bool is_unknown =
        message.contains("undeclared") || message.starts_with("unknown type") || message.contains(" named '");
    if (const UnsupportedFeature* feature = is_unknown ? feature_of_name(name) : nullptr) {
      program_.unsupported.push_back({feature, where, name.str()});
    } else if (message.starts_with("reference to __global__ function") || message.starts_with("kernel launch from")) {
      program_.unsupported.push_back({&unsupported_feature("dynamic-parallelism"), where, "a launch in device code"});
    }
  }

  CudaProgram& program_;
};

class ParseDeviceSide : public ParseAction {
 public:
  ParseDeviceSide(const std::function<void(clang::ASTContext&)>& use, CudaProgram& program)
      : ParseAction(use), program_(program) {}

 private:
  bool BeginSourceFileAction(clang::CompilerInstance& compiler) override {
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<DirectiveWatcher>(compiler.getPreprocessor(), program_));
    return true;
  }

  /// After errors that unsupported features explain, the rest of the tree may show more of them.
  bool is_usable() override {
    return ParseAction::is_usable() || (!program_.unsupported.empty() && getCompilerInstance().hasASTContext());
  }

  CudaProgram& program_;
};

/// Returns Clang's errors.
std::string parse(const CudaUnit& unit, CudaProgram& program, const std::function<void(clang::ASTContext&)>& use) {
  std::string messages;
  llvm::raw_string_ostream stream(messages);
  clang::DiagnosticOptions style;
  style.ShowPresumedLoc = true;
  ErrorSorter sorter(stream, style, program);

  const std::vector<std::string> words = cuda_command_line(unit, CudaSide::Device);
  std::vector<const char*> pointers(words.size());
  std::ranges::transform(words, pointers.begin(), &std::string::c_str);
  clang::CreateInvocationOptions options;
  options.Diags = clang::CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(), style, &sorter, false);
  std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(pointers, options);
  if (!invocation || options.Diags->hasErrorOccurred()) throw SourceError(llvm::StringRef(messages).rtrim().str());
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getDiagnosticOpts().ShowCarets = false;  // with them, Clang prints a count of the errors itself

  clang::CompilerInstance compiler(std::move(invocation));
  compiler.createVirtualFileSystem();
  compiler.createDiagnostics(&sorter, false);
  ParseDeviceSide action(use, program);
  const bool is_valid = compiler.ExecuteAction(action);
  if (action.failure) std::rethrow_exception(action.failure);
  return is_valid ? "" : llvm::StringRef(messages).rtrim().str();
}

}  // namespace

std::vector<std::string> cuda_command_line(const CudaUnit& unit, CudaSide side) {
  std::vector<std::string> words{
      std::string(KERNPORT_LLVM_BIN_DIR) + "/clang++", "-resource-dir", KERNPORT_CLANG_RESOURCE_DIR, "-fsyntax-only",
      "-xcuda", side == CudaSide::Host ? "--cuda-host-only" : "--cuda-device-only",
      fmt::format("--cuda-gpu-arch=sm_{}", kCudaArch / 10),
      // A toolkit on the machine must change nothing.
      "-nocudainc", "-nocudalib", "--cuda-path=" + unit.header_folder, "-Xclang", "-target-sdk-version=12.8",
      // With this, Clang lets device code call the C and C++ libraries, which are not marked __device__.
      "-Xclang", "--hipstdpar", "-std=gnu++17", "-fparse-all-comments", "-Wno-everything", "-ferror-limit=0",
      "-fno-spell-checking", "-D__CUDACC__", "-D__CUDACC_VER_MAJOR__=12", "-D__CUDACC_VER_MINOR__=8", "-D__NVCC__",
      "-isystem", unit.header_folder, "-include", "cuda_runtime.h"};
  words.insert(words.end(), unit.options.begin(), unit.options.end());
  words.push_back(unit.path.starts_with('-') ? "./" + unit.path : unit.path);
  return words;
}

CudaProgram read_cuda(std::span<const CudaUnit> units) {
  CudaProgram program;
  Linker linker;
  for (size_t i = 0; i < units.size(); ++i) {
    const std::string errors = parse(units[i], program, [&](clang::ASTContext& context) {
      CudaUnitReader(context, linker, i, program).read_device_code(units.size() > 1);
    });
    if (!errors.empty() && program.unsupported.empty()) throw SourceError(errors);
  }
  for (const ir::Stmt* call : linker.recursive_calls()) {
    program.unsupported.push_back({&unsupported_feature("recursion"), call->location, call->callee->name});
  }
  if (!program.unsupported.empty()) throw UnsupportedError(std::move(program.unsupported));
  program.module = std::move(linker).finish();
  for (const ir::Function& function : program.module.functions) ir::validate(function, "reading the source");
  return program;
}

}  // namespace kernport
