#include "rewriters/openmp/simd/whole_gang.h"

#include "translator/passes/simplify.h"

namespace kernport::openmp {

using namespace ir;

namespace {

/// The difference of two Linear values is Linear, so an order that holds at both ends holds between them.
ExprPtr proof_of_order(Op op, const ExprPtr& left, const ExprPtr& right, const Shapes& shapes) {
  ExprPtr proof = boolean(true);
  for (const ExprPtr& side : {left, right}) {
    const Shape shape = shapes.of(side);
    if (shape.is_exact) continue;
    const ExprPtr does_not_wrap =
        binary(shape.stride > 0 ? Op::Less : Op::Greater, across(kFirstLane, side), across(kLastLane, side));
    proof = binary(Op::And, proof, does_not_wrap);
  }
  const int64_t slope = shapes.of(left).stride - shapes.of(right).stride;
  const std::string_view closest = (slope > 0) == (op == Op::Less || op == Op::LessEqual) ? kLastLane : kFirstLane;
  return binary(Op::And, proof, binary(op, across(closest, left), across(closest, right)));
}

}  // namespace

ExprPtr proof_for_row(const ExprPtr& condition, const Shapes& shapes) {
  if (condition->op == Op::And || condition->op == Op::Or) {
    const ExprPtr left = proof_for_row(condition->args[0], shapes);
    const ExprPtr right = proof_for_row(condition->args[1], shapes);
    if (left && right) return binary(condition->op, left, right);
    return condition->op == Op::And ? nullptr : left ? left : right;
  }
  if (shapes.registers().reads_memory(condition)) return nullptr;
  if (!shapes.of(condition).differs_by_lane()) return condition;

  const bool is_negated = condition->op == Op::Not;
  const ExprPtr value = shapes.registers().fixed_value((is_negated ? condition->args[0] : condition)->variable);
  if (value && shapes.registers().is_stable(value))
    return proof_for_row(is_negated ? simplify(unary(Op::Not, value)) : value, shapes);

  if (!is_comparison(condition->op) || condition->op == Op::Equal || !condition->args[0]->type->is_int())
    return nullptr;
  const ExprPtr& left = condition->args[0];
  const ExprPtr& right = condition->args[1];
  if (shapes.of(left).lanes == Lanes::Varying || shapes.of(right).lanes == Lanes::Varying) return nullptr;
  if (condition->op != Op::NotEqual) return proof_of_order(condition->op, left, right, shapes);
  return binary(Op::Or, proof_of_order(Op::Greater, left, right, shapes),
                proof_of_order(Op::Less, left, right, shapes));
}

ExprPtr in_every_row(const ExprPtr& proof, const Shapes& shapes, Builder before) {
  const ExprPtr simple = simplify(proof);
  return shapes.of(simple).per_row ? across(kGangAll, before.temporary("row_fits", bool_type(), simple)) : simple;
}

}  // namespace kernport::openmp
