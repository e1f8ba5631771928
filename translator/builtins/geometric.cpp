// The geometric functions. Half precision is computed in single precision.
#include "translator/builtins/call.h"

namespace kernport::builtins {

using namespace ir;

namespace {

ExprPtr operand(Call& call, size_t position) {
  return call.share(position == 0 ? "u" : "v", widened(call.args[position]));
}

ExprPtr difference(Call& call) {
  return call.share("difference", binary(Op::Subtract, widened(call.args[0]), widened(call.args[1])));
}

ExprPtr dot(const ExprPtr& u, const ExprPtr& v) {
  ExprPtr sum = binary(Op::Multiply, part(u, 0), part(v, 0));
  for (size_t i = 1; i < u->type->width(); ++i) sum = builtin("mad", sum->type, {part(u, i), part(v, i), sum});
  return sum;
}

ExprPtr cross(Call& call) {
  const ExprPtr u = operand(call, 0);
  const ExprPtr v = operand(call, 1);
  // Not fused, so that parallel vectors give exactly zero.
  return per_component(u->type, [&](size_t i) {
    if (i == 3) return zero(u->type->element);
    const size_t j = (i + 1) % 3;
    const size_t k = (i + 2) % 3;
    return binary(Op::Subtract, binary(Op::Multiply, part(u, j), part(v, k)),
                  binary(Op::Multiply, part(u, k), part(v, j)));
  });
}

ExprPtr largest_magnitude(Call& call, const ExprPtr& u) {
  ExprPtr largest = unary_builtin("fabs", part(u, 0));
  for (size_t i = 1; i < u->type->width(); ++i) {
    largest = builtin("max", largest->type, {largest, unary_builtin("fabs", part(u, i))});
  }
  return call.share("largest", largest);
}

ExprPtr fast_length(const ExprPtr& u) { return unary_builtin("sqrt", dot(u, u)); }

ExprPtr length(Call& call, const ExprPtr& u) {
  if (!u->type->is_vector()) return unary_builtin("fabs", u);
  const ExprPtr largest = largest_magnitude(call, u);
  const ExprPtr scale = call.share("scale", unary_builtin("inverse_length_unit", largest));
  const ExprPtr scaled = call.share("scaled", binary(Op::Multiply, u, cast(u->type, scale)));
  return binary(Op::Multiply, fast_length(scaled), unary_builtin("length_unit", largest));
}

ExprPtr fast_normalize(Call& call, const ExprPtr& u) {
  const ExprPtr square = call.share("square", dot(u, u));
  const ExprPtr nonzero = select(with_constant(Op::Equal, square, 0), constant(square->type, 1), square);
  return binary(Op::Multiply, u, cast(u->type, call.share("inverse_length", unary_builtin("rsqrt", nonzero))));
}

ExprPtr normalize(Call& call) {
  const ExprPtr u = operand(call, 0);
  return fast_normalize(call,
                        call.share("direction", builtin("direction_part", u->type, {u, largest_magnitude(call, u)})));
}

}  // namespace

void add_geometric(Rules& rules) {
  const auto add = [&](const char* name, const Rule& rule) {
    rules.add(name, [=](Call& call) { return cast(call.type, rule(call)); });
  };
  add("dot", [](Call& call) {
    const ExprPtr u = operand(call, 0);
    return dot(u, same(call.args[0], call.args[1]) ? u : operand(call, 1));
  });
  add("cross", cross);
  add("length", [](Call& call) { return length(call, operand(call, 0)); });
  add("distance", [](Call& call) { return length(call, difference(call)); });
  add("normalize", normalize);
  add("fast_length", [](Call& call) { return fast_length(operand(call, 0)); });
  add("fast_distance", [](Call& call) { return fast_length(difference(call)); });
  add("fast_normalize", [](Call& call) { return fast_normalize(call, operand(call, 0)); });
}

}  // namespace kernport::builtins
