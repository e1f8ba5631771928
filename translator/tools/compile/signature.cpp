#include "translator/tools/compile/signature.h"

#include "translator/ir/walk.h"

namespace kernport::opencl {
namespace {

using ir::AddressSpace;

Parameter describe(const ir::Variable& variable, const ir::ParameterSpelling& spelling) {
  const ir::Type& type = *variable.type;
  Parameter parameter{.name = variable.name, .type_name = spelling.type_name, .size = type.size};
  if (type.is_pointer()) {
    switch (type.pointee.space) {
      case AddressSpace::Local: parameter.kind = ParameterKind::Local; break;
      case AddressSpace::Constant: parameter.kind = ParameterKind::Constant; break;
      default: parameter.kind = ParameterKind::Global;
    }
    parameter.is_const = type.pointee.is_const || parameter.kind == ParameterKind::Constant;
    parameter.is_volatile = type.pointee.is_volatile;
    parameter.is_restrict = spelling.is_restrict;
  } else if (type.is_opaque() && type.name.starts_with("image")) {
    parameter.kind = ParameterKind::Image;
    parameter.image_type = type.name;
    parameter.access = spelling.access;
  } else if (type.is_opaque() && type.name == "sampler_t") {
    parameter.kind = ParameterKind::Sampler;
  }
  return parameter;
}

KernelSignature describe(const ir::Function& function) {
  const ir::KernelInfo& info = *function.kernel;
  KernelSignature kernel{.name = function.name, .attributes = info.attributes};
  if (info.required_local_size) kernel.required_local_size = *info.required_local_size;
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    kernel.parameters.push_back(describe(*function.parameters[i], info.parameters[i]));
  }
  ir::visit(function.body, [&](const ir::Stmt& stmt) {
    if (stmt.kind != ir::StmtKind::Declare) return;
    const ir::Variable& variable = *stmt.target->variable;
    if (variable.qualifiers.space == AddressSpace::Local) kernel.local_bytes += variable.type->size;
    if (variable.is_private() && variable.type->is_array()) kernel.private_bytes += variable.type->size;
  });
  return kernel;
}

}  // namespace

void describe(const ir::Module& module, LinkedProgram& program) {
  for (const ir::Function& function : module.functions) {
    if (function.kernel) program.kernels.push_back(describe(function));
    program.prints |= ir::contains(function.body, [](const ir::Stmt& stmt) {
      return stmt.kind == ir::StmtKind::Call && stmt.name.find("print") != std::string_view::npos;
    });
  }
  for (const ir::Variable* variable : module.globals) {
    if (variable->qualifiers.space == AddressSpace::Global) program.global_variable_bytes += variable->type->size;
  }
}

}  // namespace kernport::opencl
