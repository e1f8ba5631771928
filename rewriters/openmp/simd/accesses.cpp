#include "rewriters/openmp/simd/accesses.h"

#include <algorithm>

#include "translator/analysis/access.h"

namespace kernport::openmp {

using namespace ir;

bool is_gather(const ExprPtr& place, const Shapes& shapes) {
  const Variable* variable = place_root(*place).variable;
  if (variable != nullptr && variable->is_private() && !shapes.registers().is_address_taken(variable)) {
    const auto terms = decompose(place).terms;
    return std::ranges::any_of(terms,
                               [&](const Access::Term& term) { return shapes.of(term.index).differs_by_lane(); });
  }
  const Shape address = shapes.of_address(place);
  return address.lanes == Lanes::Varying ||
         std::abs(address.stride) > kMostInterleaved * static_cast<int64_t>(place->type->size);
}

bool is_narrow_gather(const ExprPtr& place, const Shapes& shapes) {
  const Qualifiers memory = place_qualifiers(*place);
  if (place->type->size >= 4 || !place->type->is_int() || memory.space == AddressSpace::Private || memory.is_volatile)
    return false;
  const Shape address = shapes.of_address(place);
  return address.differs_by_lane() && std::abs(address.stride) != static_cast<int64_t>(place->type->size);
}

void for_each_access(const Stmt& stmt, const Shapes& shapes, const std::function<void(const ExprPtr&, bool)>& visitor) {
  const auto is_memory = [&](const ExprPtr& place) {
    return place->op != Op::Variable || (!shapes.registers().contains(place->variable) && !place->variable->is_pinned);
  };
  for_each_read(stmt, [&](const ExprPtr& place) {
    if (is_memory(place)) visitor(place, false);
  });
  if (stmt.target && (stmt.kind != StmtKind::Declare || stmt.value) && is_memory(stmt.target))
    visitor(stmt.target, true);
}

bool is_combined_atomic(const Stmt& stmt, const Shapes& shapes) {
  const auto is_operation = [&](std::string_view ending) { return stmt.name.ends_with(ending); };
  return stmt.kind == StmtKind::Call && stmt.name.find("atomic_") != std::string_view::npos &&
         std::ranges::any_of(std::array{"_add", "_sub", "_min", "_max", "_and", "_or", "_xor"}, is_operation) &&
         !shapes.of(stmt.args[0]).differs_in_gang();
}

}  // namespace kernport::openmp
