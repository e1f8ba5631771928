#include "rewriters/opencl/hidden_parameters.h"

#include <algorithm>
#include <set>
#include <utility>

#include "rewriters/opencl/calls.h"

namespace kernport::opencl {

using namespace ir;

namespace {

struct ById {
  bool operator()(const Variable* a, const Variable* b) const { return a->id < b->id; }
};
using Variables = std::set<Variable*, ById>;

bool is_local(const Variable& variable) { return variable.qualifiers.space == AddressSpace::Local; }
bool is_dynamic(const Variable& variable) { return is_local(variable) && variable.type->size == 0; }

/// For an array, a pointer to its first element.
TypePtr pointer_to(const Variable& variable) {
  return pointer_type(variable.type->is_array() ? variable.type->element : variable.type, variable.qualifiers);
}

void demote_constants(const Function& function) {
  visit_exprs(function.body, [](const ExprPtr& expr) {
    Variable* root = expr->op == Op::AddressOf ? place_root(*expr->args[0]).variable : nullptr;
    if (root != nullptr && root->qualifiers.space == AddressSpace::Constant)
      root->qualifiers = {AddressSpace::Global, true};
  });
}

ExprPtr through_pointers(const ExprPtr& expr, const Substitution& pointers) {
  const auto inner = [&](const ExprPtr& arg) { return through_pointers(arg, pointers); };
  // The source can cast the const from a __constant__ array, but cannot store to it.
  if (expr->op == Op::Index && expr->args[0]->op == Op::Cast && expr->args[0]->args[0]->op == Op::AddressOf) {
    const ExprPtr& address = expr->args[0]->args[0];
    const bool is_constant =
        address->type->pointee.is_const && pointers.contains(place_root(*address->args[0]).variable);
    if (is_constant && address->type->element == expr->type) return inner(index(address, expr->args[1]));
  }
  if (expr->op == Op::Index && expr->args[0]->type->is_array() && pointers.contains(expr->args[0]->variable)) {
    return index(pointers.at(expr->args[0]->variable), inner(expr->args[1]));
  }
  if (expr->op == Op::AddressOf) return cast(expr->type, address_of(inner(expr->args[0])));
  const auto found = pointers.find(expr->variable);
  if (found == pointers.end()) return map_args(expr, inner);
  return deref(cast(pointer_type(expr->type, found->second->type->pointee), found->second));
}

class Threader {
 public:
  explicit Threader(Module& module) : module_(module) {}

  HiddenVariables hidden;

  void add(Function& function) {
    Variables& used = used_[&function];
    visit_exprs(function.body, [&](const ExprPtr& expr) {
      Variable* variable = expr->variable;
      if (variable != nullptr && !variable->is_private() && variable->qualifiers.space != AddressSpace::Constant)
        used.insert(variable);
    });
    visit(function.body, [&](const Stmt& stmt) {
      if (stmt.callee != nullptr) used.insert(used_[stmt.callee].begin(), used_[stmt.callee].end());
    });

    Substitution pointers;
    Block declarations;
    if (function.kernel) {
      declarations = provide(function, used, pointers);
    } else {
      for (const Variable* variable : used)
        pointers[variable] = add_parameter(function, variable->name, pointer_to(*variable));
    }
    redirect(function, pointers, declarations);
  }

 private:
  ExprPtr add_parameter(Function& function, const std::string& name, TypePtr type) {
    if (function.kernel) function.kernel->parameters.push_back({.is_restrict = type->pointee.is_const});
    return ref(function.parameters.emplace_back(module_.new_variable(name, type)));
  }

  /// The declarations that `kernel` needs at its top.
  Block provide(Function& kernel, const Variables& used, Substitution& pointers) {
    Block declarations;
    ExprPtr dynamic;
    for (Variable* variable : used) {
      if (!is_local(*variable)) {
        pointers[variable] = add_parameter(kernel, variable->name, pointer_to(*variable));
        hidden[&kernel].push_back(variable);
        continue;
      }
      if (!is_dynamic(*variable)) {
        declarations.push_back(declare(variable));
        continue;
      }
      if (!dynamic) {  // its type gives it the alignment that it has in CUDA
        dynamic =
            add_parameter(kernel, "dynamic_shared", pointer_type(vector_type(uint_type(), 4), {AddressSpace::Local}));
        hidden[&kernel].push_back(nullptr);
      }
      Variable* alias = module_.new_variable(variable->name, pointer_to(*variable));
      alias->location = variable->location;
      declarations.push_back(declare(alias, cast(alias->type, dynamic)));
      pointers[variable] = ref(alias);
    }
    return declarations;
  }

  void redirect(Function& function, const Substitution& pointers, Block& declarations) {
    // A declaration that stands at the top level of its kernel stays there.
    for (Stmt& stmt : function.body) {
      if (stmt.kind != StmtKind::Declare || !is_local(*stmt.target->variable)) continue;
      const auto alias = pointers.find(stmt.target->variable);
      const ExprPtr& declared = alias != pointers.end() ? alias->second : stmt.target;
      const auto own =
          std::ranges::find_if(declarations, [&](const Stmt& each) { return same(each.target, declared); });
      if (own == declarations.end()) continue;
      stmt.target = own->target;
      stmt.value = own->value;
      stmt.name = kPlaced;
      declarations.erase(own);
    }
    expand(function.body, [&](Stmt stmt, Block& out) {
      if (stmt.kind == StmtKind::Declare && std::exchange(stmt.name, {}) == kPlaced)
        return out.push_back(std::move(stmt));
      if (stmt.kind == StmtKind::Declare && is_local(*stmt.target->variable)) return;
      if (stmt.callee != nullptr) {
        for (Variable* variable : used_[stmt.callee]) {
          stmt.args.push_back(address_of(variable->type->is_array() ? part(ref(variable), 0) : ref(variable)));
        }
      }
      map_operands(stmt, [&](const ExprPtr& expr) { return through_pointers(expr, pointers); });
      out.push_back(std::move(stmt));
    });
    function.body.insert(function.body.begin(), declarations.begin(), declarations.end());
  }

  static constexpr std::string_view kPlaced = "placed";

  Module& module_;
  std::map<const Function*, Variables> used_;
};

}  // namespace

HiddenVariables add_hidden_parameters(Module& module, const std::vector<Function*>& kernels) {
  const std::vector<Function*> functions = callees_first(kernels);
  for (const Function* function : functions) demote_constants(*function);
  Threader threader(module);
  for (Function* function : functions) threader.add(*function);
  return std::move(threader.hidden);
}

}  // namespace kernport::opencl
