#include "rewriters/openmp/simd/queries.h"

#include "rewriters/openmp/scratch.h"
#include "rewriters/openmp/simd/shapes.h"
#include "translator/ir/walk.h"

namespace kernport::openmp {

using namespace ir;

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

void fold_queries(Function& kernel, const Gang& gang) {
  if (!gang.groups_are_full) return;
  rewrite_exprs(kernel.body, [&](const ExprPtr& expr) {
    if (is_builtin(*expr, "get_local_size") || is_builtin(*expr, "get_enqueued_local_size"))
      return size_constant(gang.group.at(dimension_of(*expr)));
    return is_builtin(*expr, "get_local_id") && gang.group.at(dimension_of(*expr)) == 1 ? size_constant(0) : expr;
  });
}

}  // namespace kernport::openmp
