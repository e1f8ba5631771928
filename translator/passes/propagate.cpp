#include "translator/passes/propagate.h"

#include "translator/analysis/access.h"
#include "translator/analysis/registers.h"
#include "translator/passes/simplify.h"

namespace kernport {

using namespace ir;

namespace {

class Propagator {
 public:
  Propagator(Module& module, const Function& function) : module_(module), registers_(function) {}

  void run(Block& block) {
    Block result;
    for (Stmt& stmt : block) {
      map_operands(stmt, [&](const ExprPtr& operand) { return simplify(substitute(operand, values_)); });
      run(stmt.body);
      run(stmt.other);
      const bool is_fixed = stmt.kind == StmtKind::Declare && stmt.value && registers_.is_fixed(stmt.target->variable);
      if (is_fixed) consider(stmt, result);
      result.push_back(std::move(stmt));
    }
    block = std::move(result);
  }

  bool has_changed() const { return !values_.empty(); }

 private:
  void consider(Stmt& declaration, Block& before) {
    Variable* variable = declaration.target->variable;
    ExprPtr& value = declaration.value;
    if (registers_.is_fixed(value->variable)) {
      // Of a temporary and the variable that it is copied to, the second has the better name.
      if (value->variable->location.line == 0 && variable->location.line != 0) {
        value->variable->name = variable->name;
        value->variable->location = variable->location;
      }
    } else if (value->type->is_pointer() && decompose(deref(value)).variable != nullptr) {
      Block indices;
      value = with_fixed_indices(value, Builder(module_, indices));
      locate(indices, declaration.location);
      append(before, std::move(indices));
    } else if (!int_value(value)) {
      return;
    }
    values_[variable] = value;
  }

  ExprPtr with_fixed_indices(const ExprPtr& pointer, Builder before) {
    if (pointer->op == Op::Cast) return with_args(pointer, {with_fixed_indices(pointer->args[0], before)});
    return with_args(pointer, {map_address(pointer->args[0], [&](const ExprPtr& operand) {
                       if (operand->type->is_pointer()) return with_fixed_indices(operand, before);
                       return registers_.is_fixed(operand->variable) ? operand : before.snapshot("at", operand);
                     })});
  }

  Module& module_;
  Registers registers_;
  Substitution values_;
};

}  // namespace

bool propagate(Module& module, Function& function) {
  Propagator propagator(module, function);
  propagator.run(function.body);
  simplify(function.body);
  return propagator.has_changed();
}

}  // namespace kernport
