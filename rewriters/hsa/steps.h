// The steps of hsa::compile(), which rewriter.cpp puts in order. A Target here has its wave size filled in.
#pragma once

#include <memory>

#include "rewriters/hsa/rewriter.h"

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace kernport::hsa {

inline constexpr const char* kTriple = "amdgcn-amd-amdhsa";

/// Unoptimised, and with line tables for the messages of later steps.
std::unique_ptr<llvm::Module> emit_module(const SourceUnit& unit, const Target& target, llvm::LLVMContext& context,
                                          std::string& warnings);

/// Clang allows a kernel 256 work-items unless it says otherwise.
void set_group_size_limits(llvm::Module& module, unsigned max_group_size);
/// Refuses kernels that take images or samplers.
void refuse_images(const llvm::Module& module);
/// Refuses the calls of printf that LLVM would lower wrongly, and spells formats so that they can be read back.
void prepare_printf(llvm::Module& module);
/// Adds what `module` uses of builtins.cl and of ROCm's libraries.
void link_device_libraries(llvm::Module& module, const Target& target);
/// Defines signed overflow, which the libraries' own abs and abs_diff run into.
void wrap_signed_arithmetic(llvm::Module& module);
/// Leaves only kernels and variables visible, and compiles every function for `gpu` with `features`.
void close_program(llvm::Module& module, const std::string& gpu, const std::string& features);
/// Refuses a use of something that nothing defines.
void refuse_undefined(const llvm::Module& module);

}  // namespace kernport::hsa
