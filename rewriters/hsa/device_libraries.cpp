#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/MemoryBuffer.h>

#include <filesystem>

#include "rewriters/hsa/steps.h"

__asm__(".pushsection .rodata\n.balign 4\nkernport_hsa_builtins:\n.incbin \"" KERNPORT_HSA_BUILTINS
        "\"\nkernport_hsa_builtins_end:\n.popsection");
extern "C" [[gnu::visibility("hidden")]] const char kernport_hsa_builtins[];
extern "C" [[gnu::visibility("hidden")]] const char kernport_hsa_builtins_end[];

namespace kernport::hsa {
namespace {

namespace fs = std::filesystem;

std::string isa_library(const std::string& gpu) { return "oclc_isa_version_" + gpu.substr(3) + ".bc"; }

fs::path find_folder(const std::string& gpu) {
  const fs::path rocm = rocm_path();
  std::string too_old;
  for (const fs::path& folder :
       {rocm / "amdgcn/bitcode", rocm / "lib/amdgcn/bitcode", fs::path(KERNPORT_DEBIAN_BITCODE_DIR)}) {
    std::error_code ignored;
    if (fs::exists(folder / isa_library(gpu), ignored)) return folder;
    if (fs::exists(folder / "ocml.bc", ignored)) too_old = folder;
  }
  if (too_old.empty()) {
    throw std::runtime_error("ROCm's device libraries were not found: install rocm-device-libs, or set ROCM_PATH");
  }
  throw std::runtime_error(gpu + " needs newer device libraries than those in " + too_old +
                           ": install a later ROCm, and set ROCM_PATH unless it is in /opt/rocm");
}

/// Libraries from an older Clang spell the generic address space in mangled names, where this one leaves it out.
void adopt_older_names(llvm::Module& module, const llvm::Module& library) {
  constexpr std::string_view kGeneric = " AS0";
  std::map<std::string, llvm::Function*> wanted;
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() || library.getFunction(function.getName()) != nullptr) continue;
    const std::string signature = llvm::demangle(function.getName());
    if (signature.find('*') != std::string::npos) wanted[signature] = &function;
  }
  for (const llvm::Function& function : library) {
    if (wanted.empty() || !function.getName().contains("U3AS0")) continue;
    std::string signature = llvm::demangle(function.getName());
    for (size_t at = 0; (at = signature.find(kGeneric, at)) != std::string::npos;) signature.erase(at, kGeneric.size());
    if (const auto user = wanted.extract(signature)) user.mapped()->setName(function.getName());
  }
}

void link_needed(llvm::Module& module, std::unique_ptr<llvm::MemoryBuffer> bitcode) {
  const std::string name = bitcode->getBufferIdentifier().str();
  auto library = llvm::getOwningLazyBitcodeModule(std::move(bitcode), module.getContext());
  if (!library) throw std::runtime_error("cannot read '" + name + "': " + llvm::toString(library.takeError()));
  adopt_older_names(module, **library);
  (*library)->setDataLayout(module.getDataLayout());
  if (llvm::Linker::linkModules(module, std::move(*library), llvm::Linker::LinkOnlyNeeded)) {
    throw std::runtime_error("cannot link '" + name + "'");
  }
}

}  // namespace

void link_device_libraries(llvm::Module& module, const Target& target) {
  const fs::path folder = find_folder(target.gpu);
  link_needed(module, llvm::MemoryBuffer::getMemBuffer(
                          std::string_view(kernport_hsa_builtins, kernport_hsa_builtins_end), "builtins.cl", false));
  // ROCm's work-group functions must go on using its own sub-groups, which are as wide as a wave.
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() && function.getName().starts_with("_Z") && function.getName().contains("sub_group")) {
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
    }
  }
  // Options such as -cl-fast-relaxed-math only permit less accuracy, so the libraries always give their best.
  for (const std::string& name : std::vector<std::string>{
           "opencl.bc", "ocml.bc", "ockl.bc", "oclc_abi_version_500.bc", "oclc_correctly_rounded_sqrt_on.bc",
           "oclc_daz_opt_off.bc", "oclc_finite_only_off.bc", "oclc_unsafe_math_off.bc", isa_library(target.gpu),
           target.wave_size == 64 ? "oclc_wavefrontsize64_on.bc" : "oclc_wavefrontsize64_off.bc"}) {
    // Later versions of ROCm have fewer of these switches. One that is needed is reported as undefined.
    if (name.starts_with("oclc_") && !fs::exists(folder / name)) continue;
    auto bitcode = llvm::MemoryBuffer::getFile((folder / name).string());
    if (!bitcode)
      throw std::runtime_error("cannot read '" + (folder / name).string() + "': " + bitcode.getError().message());
    link_needed(module, std::move(*bitcode));
  }
}

}  // namespace kernport::hsa
