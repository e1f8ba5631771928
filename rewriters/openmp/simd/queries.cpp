#include "rewriters/openmp/simd/queries.h"

#include "rewriters/openmp/scratch.h"
#include "rewriters/openmp/simd/shapes.h"
#include "translator/analysis/waiting.h"
#include "translator/ir/walk.h"

namespace kernport::openmp {

using namespace ir;

namespace {

bool asks_about_group(const Expr& expr) {
  return expr.op == Op::Builtin && expr.name.starts_with("get_") &&
         (expr.name.find("local") != std::string_view::npos || expr.name.find("group") != std::string_view::npos);
}

}  // namespace

void resolve_dimensions(Function& kernel) {
  rewrite_exprs(kernel.body, [](const ExprPtr& expr) {
    const bool is_query = expr->op == Op::Builtin && expr->name.starts_with("get_") && expr->args.size() == 1 &&
                          expr->args[0]->type->is_int();
    if (!is_query) return expr;
    const ExprPtr& dimension = expr->args[0];
    const bool counts = expr->name.ends_with("_size") || expr->name == "get_num_groups";
    ExprPtr answer = size_constant(counts ? 1 : 0);
    for (unsigned d = 3; d-- > 0;)
      answer = select(binary(Op::Equal, dimension, constant(dimension->type, d)), query(expr->name, d), answer);
    return answer;
  });
}

bool cooperates(const Function& kernel) {
  bool found = contains(kernel.body, [](const Stmt& stmt) { return is_barrier(stmt) || is_sub_group_call(stmt); });
  visit_exprs(kernel.body, [&](const ExprPtr& expr) {
    found |= (expr->type->is_pointer() && expr->type->pointee.space == AddressSpace::Local) ||
             (expr->variable != nullptr && expr->variable->qualifiers.space == AddressSpace::Local);
  });
  return found;
}

bool sees_groups(const Function& kernel) {
  bool sees = cooperates(kernel);
  visit_exprs(kernel.body, [&](const ExprPtr& expr) { sees |= asks_about_group(*expr); });
  return sees;
}

void hide_groups(Function& kernel, const size_t (&local)[3]) {
  rewrite_exprs(kernel.body, [&](const ExprPtr& expr) {
    if (!asks_about_group(*expr)) return expr;
    const unsigned d = dimension_of(*expr);
    ExprPtr size = size_constant(local[d]);
    const ExprPtr position = binary(Op::Subtract, query("get_global_id", d), query("get_global_offset", d));
    if (expr->name == "get_local_id") return local[d] == 1 ? size_constant(0) : binary(Op::Remainder, position, size);
    if (expr->name == "get_group_id") return binary(Op::Divide, position, size);
    return expr->name == "get_num_groups" ? binary(Op::Divide, query("get_global_size", d), size) : size;
  });
}

void fold_queries(Function& kernel, const Gang& gang) {
  if (!gang.groups_are_full) return;
  rewrite_exprs(kernel.body, [&](const ExprPtr& expr) {
    if (is_builtin(*expr, "get_local_size") || is_builtin(*expr, "get_enqueued_local_size"))
      return size_constant(gang.group.at(dimension_of(*expr)));
    return is_builtin(*expr, "get_local_id") && gang.group.at(dimension_of(*expr)) == 1 ? size_constant(0) : expr;
  });
}

}  // namespace kernport::openmp
