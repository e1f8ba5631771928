// The relational functions, and shuffles.
#include "translator/builtins/call.h"

namespace kernport::builtins {

using namespace ir;

namespace {

Rule comparison(Op op) {
  return [=](Call& call) { return cast(call.type, binary(op, call.args[0], call.args[1])); };
}

/// True is 1 in a scalar, and -1 in a vector.
ExprPtr predicate(Call& call) {
  if (call.type->is_vector()) call.share_args();
  const bool sees_format = call.name == "isnormal" || call.name == "signbit";
  return per_component(call.type, [&](size_t i) {
    std::vector<ExprPtr> args = call.args;
    for (ExprPtr& arg : args) arg = sees_format ? part(arg, i) : widened(part(arg, i));
    const ExprPtr truth = cast(call.type->scalar(), builtin(call.name, bool_type(), args));
    return call.type->is_vector() ? unary(Op::Negate, truth) : truth;
  });
}

ExprPtr top_bit_is_set(const ExprPtr& x) { return with_constant(Op::Less, cast(int_type(x->type->bits()), x), 0); }

Rule combine_top_bits(Op op) {
  return [=](Call& call) {
    call.share_args();
    const ExprPtr& x = call.args[0];
    ExprPtr bits = part(x, 0);
    for (size_t i = 1; i < x->type->width(); ++i) bits = binary(op, bits, part(x, i));
    return cast(call.type, top_bit_is_set(bits));
  };
}

ExprPtr bitselect(Call& call) {
  const TypePtr type =
      call.type->scalar()->is_int() ? call.type : with_element(call.type, uint_type(call.type->scalar()->bits()));
  const ExprPtr base = call.share("bits", bitcast(type, call.args[0]));
  const ExprPtr changes = binary(Op::BitXor, base, bitcast(type, call.args[1]));
  return bitcast(call.type, binary(Op::BitXor, base, binary(Op::BitAnd, changes, bitcast(type, call.args[2]))));
}

ExprPtr choose(Call& call) {
  if (!call.type->is_vector()) return select(with_constant(Op::NotEqual, call.args[2], 0), call.args[1], call.args[0]);
  call.share_args();
  return per_component(call.type, [&](size_t i) {
    return select(top_bit_is_set(part(call.args[2], i)), part(call.args[1], i), part(call.args[0], i));
  });
}

/// shuffle and shuffle2.
ExprPtr shuffle(Call& call) {
  call.share_args();
  const ExprPtr mask = call.args.back();
  call.args.pop_back();
  const size_t width = call.args[0]->type->width();
  return per_component(call.type, [&](size_t i) {
    const ExprPtr choice = cast(uint_type(), part(mask, i));
    if (const auto known = int_value(choice)) return part(call.args[*known / width % call.args.size()], *known % width);
    for (ExprPtr& source : call.args) source = call.out.share("source", source);
    const ExprPtr position = with_constant(Op::BitAnd, choice, static_cast<int64_t>(width) - 1);
    ExprPtr first = index(call.args[0], position);
    if (call.args.size() == 1) return first;
    const ExprPtr side = with_constant(Op::BitAnd, choice, static_cast<int64_t>(width));
    return select(with_constant(Op::Equal, side, 0), first, index(call.args[1], position));
  });
}

}  // namespace

void add_relational(Rules& rules) {
  rules.add("isequal", comparison(Op::Equal));
  rules.add("isnotequal", comparison(Op::NotEqual));
  rules.add("isless", comparison(Op::Less));
  rules.add("islessequal", comparison(Op::LessEqual));
  rules.add("isgreater", comparison(Op::Greater));
  rules.add("isgreaterequal", comparison(Op::GreaterEqual));
  rules.add({"isfinite", "isinf", "islessgreater", "isnan", "isnormal", "isordered", "isunordered", "signbit"},
            predicate);
  rules.add("any", combine_top_bits(Op::BitOr));
  rules.add("all", combine_top_bits(Op::BitAnd));
  rules.add("bitselect", bitselect);
  rules.add("select", choose);
  rules.add({"shuffle", "shuffle2"}, shuffle);
}

}  // namespace kernport::builtins
