#include "translator/tools/compile/shared_object.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/X86TargetParser.h>

#include <filesystem>

#include "rewriters/linker/linker.h"
#include "translator/ir/diagnostics.h"

namespace kernport::opencl {
namespace {

constexpr const char* kCompiler = KERNPORT_LLVM_BIN_DIR "/clang++";
constexpr const char* kSourceName = "kernel.cpp";

std::string include_folder() {
  return (std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../../include").lexically_normal();
}

std::string compile(const std::string& source, const std::string& cpu, bool for_debugger) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();

  std::string messages;
  llvm::raw_string_ostream stream(messages);
  clang::DiagnosticOptions style;
  clang::TextDiagnosticPrinter printer(stream, style);

  const std::string march = "-march=" + cpu;
  const std::string includes = "-I" + include_folder();
  clang::CreateInvocationOptions options;
  options.Diags = clang::CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(), style, &printer, false);
  // clang-format off
  std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation({
      kCompiler, "-std=c++17", for_debugger ? "-O0" : "-O3", for_debugger ? "-gdwarf-4" : "-g0",
      march.c_str(), "-mprefer-vector-width=512",
      "-fopenmp-simd", "-fno-math-errno", "-fno-trapping-math", "-ffp-contract=off", "-fno-exceptions", "-fno-rtti",
      "-fPIC", "-fno-semantic-interposition", "-fvisibility-inlines-hidden", "-fstack-clash-protection",
      "-fbracket-depth=4096", "-fno-caret-diagnostics", "-w", "-DKERNPORT_SLEEF", includes.c_str(), kSourceName}, options);
  // clang-format on
  if (!invocation) throw std::runtime_error(messages);
  invocation->getPreprocessorOpts().addRemappedFile(kSourceName, llvm::MemoryBuffer::getMemBuffer(source).release());
  invocation->getFrontendOpts().DisableFree = true;
  invocation->getCodeGenOpts().DisableFree = true;

  clang::CompilerInstance compiler(invocation);
  compiler.createVirtualFileSystem();
  compiler.createDiagnostics(&printer, false);
  llvm::SmallString<0> object;
  compiler.setOutputStream(std::make_unique<llvm::raw_svector_ostream>(object));
  clang::EmitObjAction action;
  if (!compiler.ExecuteAction(action)) throw InternalError("the generated C++ does not compile:\n" + messages);
  return object.str().str();
}

}  // namespace

size_t vector_bits_of(const std::string& cpu) {
  if (cpu == "native") return llvm::sys::getHostCPUFeatures().lookup("avx512f") ? 512 : 256;
  llvm::SmallVector<llvm::StringRef> features;
  if (llvm::X86::parseArchX86(cpu) != llvm::X86::CK_None) llvm::X86::getFeaturesForCPU(cpu, features);
  return llvm::is_contained(features, "avx512f") ? 512 : 256;
}

std::string compile_shared_object(const std::string& source, const std::string& cpu, bool for_debugger) {
  return link_shared_object(compile(source, cpu, for_debugger),
                            {"-Bsymbolic", "--eh-frame-hdr", "--as-needed", "-L", KERNPORT_SYSTEM_LIBRARY_DIR,
                             KERNPORT_SLEEF_LIBRARY, "-l:libm.so.6", "-l:libgcc_s.so.1", "-lc"});
}

}  // namespace kernport::opencl
