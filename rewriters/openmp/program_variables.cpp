#include "rewriters/openmp/program_variables.h"

#include <algorithm>

#include "rewriters/openmp/scratch.h"
#include "translator/ir/walk.h"

namespace kernport::openmp {

using namespace ir;

std::optional<Function> gather_program_variables(Module& module) {
  const auto is_mutable = [](const Variable* variable) { return variable->qualifiers.space == AddressSpace::Global; };
  if (std::ranges::none_of(module.globals, is_mutable)) return std::nullopt;

  ScratchRecord record(module, "variables", "ProgramVariables");
  Substitution fields;
  Function initialize{.name = "initialize_globals", .result = void_type()};
  for (Variable* variable : module.globals) {
    if (!is_mutable(variable)) continue;
    fields[variable] = record.add(*variable, size_constant(0));
    initialize.body.push_back(assign(ref(variable), variable->initializer));
  }
  Version layout;
  record.reserve(size_constant(1), layout);
  Variable* start = layout.scratch[0].pointer;
  const TypePtr pointer = pointer_type(start->type->element, {AddressSpace::Global});

  const auto relocate = [&](Function& function, const ExprPtr& base) {
    rewrite_exprs(function.body, [&](const ExprPtr& expr) {
      if (!fields.contains(expr->variable)) return expr;
      Qualifiers own = expr->variable->qualifiers;
      own.is_const = false;
      return member(deref(cast(pointer_type(pointer->element, own), base)), fields[expr->variable]->indices[0]);
    });
  };
  const TypePtr bytes = pointer_type(void_type(), {AddressSpace::Global});
  for (Function& function : module.functions) relocate(function, builtin("get_program_variables", bytes, {}));
  initialize.parameters = {module.new_variable("variables", pointer)};
  relocate(initialize, ref(initialize.parameters[0]));

  std::erase_if(module.globals, is_mutable);
  for (const Variable* variable : module.globals) {
    if (contains(variable->initializer, [&](const Expr& expr) { return fields.contains(expr.variable); })) {
      throw SourceError(variable->location, "a constant that holds the address of a global variable is not supported");
    }
  }
  return initialize;
}

}  // namespace kernport::openmp
