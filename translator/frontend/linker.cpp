#include "translator/frontend/linker.h"

#include <algorithm>
#include <set>
#include <utility>

#include "translator/ir/walk.h"

namespace kernport {
namespace {

using namespace ir;

void check_signature(Stmt& call) {
  const Function& callee = *call.callee;
  bool agrees = call.args.size() == callee.parameters.size() && (!call.target || call.target->type == callee.result);
  for (size_t i = 0; agrees && i < call.args.size(); ++i) {
    const TypePtr wanted = callee.parameters[i]->type;
    if (wanted->is_pointer() && call.args[i]->type->is_pointer()) call.args[i] = cast(wanted, call.args[i]);
    agrees = call.args[i]->type == wanted;
  }
  if (!agrees) throw SourceError(call.location, "the call does not match the definition of '" + callee.name + "'");
}

void find_recursion(const Function& function, std::set<const Function*>& active, std::set<const Function*>& done,
                    std::vector<const Stmt*>& found) {
  if (!done.insert(&function).second) return;
  active.insert(&function);
  visit(function.body, [&](const Stmt& stmt) {
    if (stmt.callee == nullptr) return;
    if (active.contains(stmt.callee)) found.push_back(&stmt);
    find_recursion(*stmt.callee, active, done, found);
  });
  active.erase(&function);
}

}  // namespace

Function* Linker::function(const std::string& link_name, const std::string& name, const Location& use) {
  Symbol& symbol = symbols_.try_emplace(link_name, Symbol{.first_use = use}).first->second;
  if (symbol.variable != nullptr) throw SourceError(use, "'" + name + "' is a variable in another file");
  if (symbol.function == nullptr) symbol.function = &module_.functions.emplace_back(Function{.name = name});
  return symbol.function;
}

Variable* Linker::global(const std::string& link_name, const Variable& declaration, const Location& use) {
  Symbol& symbol = symbols_.try_emplace(link_name, Symbol{.first_use = use}).first->second;
  if (symbol.function != nullptr) throw SourceError(use, "'" + declaration.name + "' is a function in another file");
  if (symbol.variable == nullptr) symbol.variable = module_.globals.emplace_back(module_.copy_variable(declaration));
  TypePtr& known = symbol.variable->type;
  const TypePtr declared = declaration.type;
  // `extern int table[]` leaves the length to the definition.
  const bool open_length = known->is_array() && declared->is_array() && known->element == declared->element &&
                           std::min(known->count, declared->count) == 0;
  if (known != declared && !open_length) {
    throw SourceError(use, "'" + declaration.name + "' has another type in another file");
  }
  if (declared->size > known->size) known = declared;
  return symbol.variable;
}

void Linker::define(const std::string& link_name, const Location& location) {
  if (std::exchange(symbols_.at(link_name).is_defined, true)) {
    throw SourceError(location, "'" + link_name + "' is defined in more than one file");
  }
}

std::vector<const Stmt*> Linker::recursive_calls() const {
  std::set<const Function*> active;
  std::set<const Function*> done;
  std::vector<const Stmt*> found;
  for (const Function& function : module_.functions) find_recursion(function, active, done, found);
  return found;
}

Module Linker::finish() && {
  for (const auto& [link_name, symbol] : symbols_) {
    if (symbol.is_defined) continue;
    const std::string& name = symbol.function != nullptr ? symbol.function->name : symbol.variable->name;
    throw UndefinedSymbolError(symbol.first_use, "'" + name + "' is declared but never defined");
  }
  if (const auto calls = recursive_calls(); !calls.empty()) {
    throw SourceError(calls[0]->location,
                      "recursive call of '" + calls[0]->callee->name + "': OpenCL C has no recursion");
  }
  for (Function& function : module_.functions) {
    expand(function.body, [](Stmt stmt, Block& out) {
      if (stmt.callee != nullptr) check_signature(stmt);
      out.push_back(std::move(stmt));
    });
    rewrite_exprs(function.body, [](const ExprPtr& expr) {
      return expr->op == Op::Variable && expr->type != expr->variable->type ? ref(expr->variable) : expr;
    });
  }
  return std::move(module_);
}

}  // namespace kernport
