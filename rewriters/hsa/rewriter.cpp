#include "rewriters/hsa/rewriter.h"

#include <llvm-c/Core.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/TargetParser/TargetParser.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "rewriters/hsa/steps.h"
#include "rewriters/linker/linker.h"

namespace kernport::hsa {
namespace {

constexpr llvm::StringRef kResourceRemarks = "kernel-resource-usage";

struct Diagnostics : llvm::DiagnosticHandler {
  bool isAnalysisRemarkEnabled(llvm::StringRef pass) const override { return pass == kResourceRemarks; }
  bool isAnyRemarkEnabled() const override { return true; }

  bool handleDiagnostics(const llvm::DiagnosticInfo& info) override {
    if (const auto* remark = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationBase>(&info)) {
      if (remark->getPassName() != kResourceRemarks || remark->getRemarkName() != "Occupancy") return true;
      llvm::StringRef(remark->getArgs().back().Val)
          .getAsInteger(10, waves_per_simd[remark->getFunction().getName().str()]);
    } else if (info.getSeverity() == llvm::DS_Error) {
      llvm::raw_string_ostream stream(errors);
      llvm::DiagnosticPrinterRawOStream printer(stream << (errors.empty() ? "error: " : "\nerror: "));
      info.print(printer);
    }
    return true;
  }

  void check() const {
    if (!errors.empty()) throw SourceError(errors);
  }

  std::string errors;
  std::map<std::string, unsigned> waves_per_simd;
};

Target completed(Target target) {
  const llvm::AMDGPU::GPUKind kind = llvm::AMDGPU::parseArchAMDGCN(target.gpu);
  if (llvm::AMDGPU::getArchNameAMDGCN(kind) != target.gpu || llvm::AMDGPU::getIsaVersion(target.gpu).Major < 9 ||
      target.gpu.ends_with("generic")) {
    throw std::runtime_error("'" + target.gpu +
                             "' is not an AMD GPU from gfx900 on; rocminfo gives names such as gfx1030");
  }
  const bool has_wave32 = (llvm::AMDGPU::getArchAttrAMDGCN(kind) & llvm::AMDGPU::FEATURE_WAVE32) != 0;
  if (target.wave_size == 0) target.wave_size = has_wave32 ? 32 : 64;
  if (target.wave_size == 32 && !has_wave32) throw std::runtime_error(target.gpu + " has only waves of 64");
  return target;
}

class Machine {
 public:
  explicit Machine(const Target& target) : features("+wavefrontsize" + std::to_string(target.wave_size)) {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMInitializeAMDGPUAsmParser();
    machine_.reset(LLVMCreateTargetMachine(LLVMGetTargetFromName("amdgcn"), kTriple, target.gpu.c_str(),
                                           features.c_str(), LLVMCodeGenLevelAggressive, LLVMRelocPIC,
                                           LLVMCodeModelDefault));
    LLVMSetTargetMachineAsmVerbosity(machine_.get(), 1);
  }

  void run(llvm::Module& module, const char* passes) const {
    const std::unique_ptr<LLVMOpaquePassBuilderOptions, decltype(&LLVMDisposePassBuilderOptions)> options(
        LLVMCreatePassBuilderOptions(), LLVMDisposePassBuilderOptions);
    LLVMPassBuilderOptionsSetSLPVectorization(options.get(), 1);
    llvm::cantFail(llvm::unwrap(LLVMRunPasses(llvm::wrap(&module), passes, machine_.get(), options.get())));
  }

  std::string emit(llvm::Module& module, LLVMCodeGenFileType type) const {
    char* problem = nullptr;
    LLVMMemoryBufferRef buffer = nullptr;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine_.get(), llvm::wrap(&module), type, &problem, &buffer) != 0) {
      throw InternalError(problem);
    }
    std::string bytes(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    LLVMDisposeMemoryBuffer(buffer);
    return bytes;
  }

  const std::string features;

 private:
  std::unique_ptr<LLVMOpaqueTargetMachine, decltype(&LLVMDisposeTargetMachine)> machine_{nullptr,
                                                                                         LLVMDisposeTargetMachine};
};

}  // namespace

Output compile(std::span<const SourceUnit> units, const Target& wanted, std::string& warnings, Listing listing) {
  const Target target = completed(wanted);
  const Machine machine(target);
  llvm::LLVMContext context;
  std::vector<std::unique_ptr<llvm::Module>> modules;
  for (const SourceUnit& unit : units) modules.push_back(emit_module(unit, target, context, warnings));

  auto handler = std::make_unique<Diagnostics>();
  const Diagnostics& diagnostics = *handler;
  context.setDiagnosticHandler(std::move(handler));
  llvm::Module& module = *modules.front();
  for (std::unique_ptr<llvm::Module>& other : std::span(modules).subspan(1)) {
    llvm::Linker::linkModules(module, std::move(other));
    diagnostics.check();
  }

  refuse_images(module);
  set_group_size_limits(module, target.max_group_size);
  if (module.getFunction("printf") != nullptr) {
    // Before linking, since the libraries have a printf that does nothing, and lowering it needs their allocator.
    machine.run(module, "function(sroa)");
    prepare_printf(module);
    machine.run(module, "amdgpu-printf-runtime-binding");
  }
  link_device_libraries(module, target);
  wrap_signed_arithmetic(module);
  close_program(module, target.gpu, machine.features);
  machine.run(module, "globaldce");
  refuse_undefined(module);
  llvm::StripDebugInfo(module);
  machine.run(module, "default<O3>");

  Output output;
  if (listing == Listing::Llvm) llvm::raw_string_ostream(output.listing) << module;
  if (listing == Listing::Assembly) output.listing = machine.emit(*llvm::CloneModule(module), LLVMAssemblyFile);
  diagnostics.check();
  const std::string object = machine.emit(module, LLVMObjectFile);
  diagnostics.check();
  output.code_object = link_shared_object(object, {});
  output.waves_per_simd = diagnostics.waves_per_simd;
  return output;
}

}  // namespace kernport::hsa
