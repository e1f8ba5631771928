#include "translator/passes/branches_to_selects.h"

#include "translator/analysis/registers.h"
#include "translator/ir/walk.h"

namespace kernport {

using namespace ir;

void branches_to_selects(Function& function) {
  constexpr size_t kLargestArm = 20;
  const Registers registers(function);
  const auto is_one_assignment = [&](const Block& block) {
    return block.size() == 1 && block[0].kind == StmtKind::Assign && registers.of(block[0].target) != nullptr &&
           !block[0].target->type->is_bool() && !registers.reads_memory(block[0].value) &&
           node_count(block[0].value) <= kLargestArm;
  };
  expand(function.body, [&](Stmt stmt, Block& out) {
    const bool converts =
        stmt.kind == StmtKind::If && is_one_assignment(stmt.body) &&
        (stmt.other.empty() || (is_one_assignment(stmt.other) && same(stmt.other[0].target, stmt.body[0].target)));
    if (!converts) return out.push_back(std::move(stmt));
    const Stmt& first = stmt.body[0];
    out.push_back(
        assign(first.target, select(stmt.value, first.value, stmt.other.empty() ? first.target : stmt.other[0].value)));
    out.back().comment = first.comment + (stmt.other.empty() ? "" : stmt.other[0].comment);
  });
}

}  // namespace kernport
