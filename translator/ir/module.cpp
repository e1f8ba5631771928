#include "translator/ir/module.h"

#include <utility>

namespace kernport::ir {

Variable* Module::new_variable(std::string name, TypePtr type, Qualifiers qualifiers) {
  return copy_variable({.name = std::move(name), .type = type, .qualifiers = qualifiers});
}

Variable* Module::copy_variable(const Variable& original) {
  Variable& copy = variables_.emplace_back(original);
  copy.id = variables_.size() - 1;
  return &copy;
}

Function* Module::find_kernel(std::string_view name) {
  for (Function& function : functions) {
    if (function.kernel && function.name == name) return &function;
  }
  return nullptr;
}

ExprPtr Builder::temporary(const std::string& name, TypePtr type, ExprPtr value) {
  Variable* variable = module_.new_variable(name, type);
  add(declare(variable, std::move(value)));
  return ref(variable);
}

ExprPtr Builder::snapshot(const std::string& name, const ExprPtr& value) {
  return value->op == Op::Constant || value->op == Op::String ? value : temporary(name, value->type, value);
}

ExprPtr Builder::share(const std::string& name, const ExprPtr& value) {
  return value->op == Op::Variable ? value : snapshot(name, value);
}

}  // namespace kernport::ir
