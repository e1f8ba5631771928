#include "translator/passes/contract.h"

#include "translator/ir/walk.h"

namespace kernport {

using namespace ir;

namespace {

ExprPtr negated_if(bool condition, const ExprPtr& value) { return condition ? unary(Op::Negate, value) : value; }

ExprPtr contract_node(const ExprPtr& sum) {
  if (!sum->may_fuse) return sum;
  for (size_t side = 0; side < 2; ++side) {
    const bool is_negated = sum->args[side]->op == Op::Negate;
    const ExprPtr& product = is_negated ? sum->args[side]->args[0] : sum->args[side];
    if (product->op != Op::Multiply) continue;
    const bool subtracts = sum->op == Op::Subtract;
    return builtin("mad", sum->type,
                   {negated_if(is_negated != (subtracts && side == 1), product->args[0]), product->args[1],
                    negated_if(subtracts && side == 0, sum->args[1 - side])});
  }
  return sum;
}

}  // namespace

void contract(Function& function) { rewrite_exprs(function.body, contract_node); }

}  // namespace kernport
