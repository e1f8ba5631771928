#include <clang/CodeGen/CodeGenAction.h>
#include <llvm/IR/Module.h>

#include "rewriters/hsa/steps.h"
#include "translator/frontend/clang_driver.h"
#include "translator/frontend/opencl_features.h"

namespace kernport::hsa {

std::unique_ptr<llvm::Module> emit_module(const SourceUnit& unit, const Target& target, llvm::LLVMContext& context,
                                          std::string& warnings) {
  std::vector<std::string> arguments{std::string("-triple=") + kTriple,
                                     "-target-cpu",
                                     target.gpu,
                                     "-target-feature",
                                     "+wavefrontsize" + std::to_string(target.wave_size),
                                     "-mcode-object-version=5",  // Debian's runtime loads no later one
                                     "-O3",
                                     "-disable-llvm-passes",
                                     "-relaxed-aliasing",  // kernels pun types and overflow, as on the CPU device
                                     "-fwrapv",
                                     "-fvisibility=protected",
                                     "-fapply-global-visibility-to-externs",
                                     "-cl-kernel-arg-info",
                                     "-debug-info-kind=line-tables-only",
                                     "-U__IMAGE_SUPPORT__"};
  const auto remove_unsupported = [&](std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
      if (!supports(name))
        arguments.insert(arguments.end(), {"-cl-ext=-" + std::string(name), "-U" + std::string(name)});
    }
  };
  remove_unsupported(kOpenclExtensions);
  remove_unsupported(kOpenclFeatures);

  clang::EmitLLVMOnlyAction action(&context);
  run_clang(unit, action, warnings, arguments);
  return action.takeModule();
}

}  // namespace kernport::hsa
