#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include "rewriters/hsa/steps.h"

namespace kernport::hsa {
namespace {

constexpr unsigned kConstantSpace = 4;

bool is_kernel(const llvm::Function& function) { return function.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL; }

[[noreturn]] void refuse(const llvm::Instruction& instruction, const std::string& reason) {
  const llvm::DILocation* place = instruction.getDebugLoc().get();
  if (place == nullptr) throw SourceError("error: " + reason);
  throw SourceError({intern(place->getFilename()), place->getLine(), place->getColumn()}, reason);
}

/// The conversion letter of each argument after the format.
std::string conversions_in(llvm::StringRef format) {
  std::string letters;
  for (size_t at = 0; (at = format.find('%', at)) != llvm::StringRef::npos; ++at) {
    const size_t end = format.find_first_of("%diouxXaAeEfFgGcsp*", at + 1);
    if (end == llvm::StringRef::npos) break;
    if (format[end] != '%') letters += format[end];
    at = end;
  }
  return letters;
}

void prepare_printf_call(llvm::CallInst& call) {
  llvm::StringRef format;
  if (!llvm::getConstantStringInfo(call.getArgOperand(0), format)) {
    refuse(call, "printf needs a format that is known at compile time");
  }
  const std::string letters = conversions_in(format);
  if (letters.find('*') != std::string::npos) refuse(call, "on HSA, printf takes no '*' as a width or precision");
  if (letters.size() >= call.arg_size()) refuse(call, "printf has fewer arguments than its format names");
  for (size_t i = 0; i < letters.size(); ++i) {
    llvm::StringRef text;
    if (letters[i] == 's' && !llvm::getConstantStringInfo(call.getArgOperand(i + 1), text)) {
      refuse(call, "on HSA, printf's %s takes only a string that is known at compile time");
    }
  }
  llvm::IRBuilder<> builder(&call);
  for (llvm::Use& argument : call.args()) {
    // LLVM would print a double that it can see to be constant as a float.
    if (argument->getType()->isDoubleTy()) argument = builder.CreateFreeze(argument);
  }
  // LLVM writes control characters into the metadata as escapes, but leaves a backslash as it is.
  std::string spelled;
  for (const char character : format) spelled += character == '\\' ? "\\134" : std::string(1, character);
  call.setArgOperand(0, builder.CreateGlobalString(spelled, "format", kConstantSpace));
}

}  // namespace

void set_group_size_limits(llvm::Module& module, unsigned max_group_size) {
  constexpr const char* kAttribute = "amdgpu-flat-work-group-size";
  for (llvm::Function& function : module) {
    if (is_kernel(function) && function.getFnAttribute(kAttribute).getValueAsString() == "1,256") {
      function.addFnAttr(kAttribute, "1," + std::to_string(max_group_size));
    }
  }
}

void refuse_images(const llvm::Module& module) {
  for (const llvm::Function& function : module) {
    const llvm::MDNode* types = function.getMetadata("kernel_arg_base_type");
    if (types == nullptr || !is_kernel(function)) continue;
    for (const llvm::MDOperand& operand : types->operands()) {
      const llvm::StringRef type = llvm::cast<llvm::MDString>(operand)->getString();
      const bool is_image = type.starts_with("image1d_") || type.starts_with("image2d_") || type == "image3d_t";
      if (!(is_image && type.ends_with("_t")) && type != "sampler_t") continue;
      const llvm::DISubprogram* place = function.getSubprogram();
      throw SourceError({intern(place->getFilename()), place->getLine(), 1},
                        "'" + function.getName().str() + "' takes an image or a sampler, which HSA devices lack");
    }
  }
}

void prepare_printf(llvm::Module& module) {
  llvm::Function* printf = module.getFunction("printf");
  if (printf == nullptr || !printf->isDeclaration()) return;
  for (llvm::User* user : printf->users()) {
    auto& call = llvm::cast<llvm::CallInst>(*user);
    call.removeFnAttr(llvm::Attribute::NoBuiltin);  // or else it would not be lowered
    prepare_printf_call(call);
  }
}

void wrap_signed_arithmetic(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (llvm::isa<llvm::OverflowingBinaryOperator>(instruction)) instruction.setHasNoSignedWrap(false);
      auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
      if (call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::abs) {
        call->setArgOperand(1, llvm::ConstantInt::getFalse(module.getContext()));
      }
    }
  }
}

void close_program(llvm::Module& module, const std::string& gpu, const std::string& features) {
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    if (!is_kernel(function)) function.setLinkage(llvm::GlobalValue::InternalLinkage);
    // The libraries serve every GPU, and a function's own list of features would replace the target's.
    const std::string own = function.getFnAttribute("target-features").getValueAsString().str();
    function.addFnAttr("target-cpu", gpu);
    function.addFnAttr("target-features", own.empty() ? features : own + "," + features);
  }
}

void refuse_undefined(const llvm::Module& module) {
  for (const llvm::GlobalValue& value : module.global_values()) {
    if (!value.isDeclaration() || value.use_empty() || value.getName().starts_with("llvm.")) continue;
    const std::string reason = "'" + llvm::demangle(value.getName()) + "' is not defined for HSA devices";
    if (const auto* user = llvm::dyn_cast<llvm::Instruction>(*value.user_begin())) refuse(*user, reason);
    throw SourceError("error: " + reason);
  }
}

}  // namespace kernport::hsa
