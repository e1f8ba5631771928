#include "translator/analysis/origins.h"

#include "translator/analysis/access.h"

namespace kernport {

using namespace ir;

Origins::Origins(const Function& kernel, const Registers& registers, bool disjoint) : disjoint_(disjoint) {
  for (const Variable* parameter : kernel.parameters) {
    if (!parameter->type->is_pointer() || !registers.contains(parameter)) continue;
    parameters_.insert(parameter);
    pointers_[parameter] = parameter;
  }
  for (bool changed = true; changed;) {
    changed = false;
    visit(kernel.body, [&](const Stmt& stmt) {
      const Variable* pointer = registers.of(stmt.target);
      if (pointer == nullptr || !pointer->type->is_pointer() || (stmt.kind == StmtKind::Declare && !stmt.value)) return;
      const Variable* origin = stmt.value ? of_place(deref(stmt.value)) : nullptr;
      const auto [entry, is_new] = pointers_.try_emplace(pointer, origin);
      const bool disagrees = entry->second != origin && entry->second != nullptr;
      if (disagrees) entry->second = nullptr;
      changed |= is_new || disagrees;
    });
  }
}

const Variable* Origins::of_place(const ExprPtr& place) const {
  const Access access = decompose(place);
  if (access.variable != nullptr) return access.variable;
  const auto found = pointers_.find(access.pointer->variable);
  return found != pointers_.end() ? found->second : nullptr;
}

bool Origins::may_overlap(const ExprPtr& place, const ExprPtr& other) const {
  const auto space = [](const ExprPtr& of) {
    const AddressSpace own = place_qualifiers(*of).space;
    return own == AddressSpace::Constant ? AddressSpace::Global : own;  // both are buffers
  };
  if (space(place) != space(other) && space(place) != AddressSpace::Generic && space(other) != AddressSpace::Generic) {
    return false;
  }
  const Variable* first = of_place(place);
  const Variable* second = of_place(other);
  if (first == nullptr || second == nullptr || first == second) return true;
  const auto is_buffer = [&](const Variable* origin) {
    return parameters_.contains(origin) && origin->type->pointee.space != AddressSpace::Local;
  };
  if (!is_buffer(first) || !is_buffer(second)) return false;
  return !disjoint_ || (is_read_only(first->type->pointee) && is_read_only(second->type->pointee));
}

}  // namespace kernport
