// The math, integer and common functions.
#include <cmath>
#include <utility>

#include "translator/builtins/call.h"

namespace kernport::builtins {

using namespace ir;

namespace {

/// The header's `function`. Half precision is computed in single precision.
ExprPtr compute(std::string_view function, TypePtr type, std::vector<ExprPtr> args) {
  for (ExprPtr& arg : args) arg = widened(arg);
  return cast(type, builtin(function, widened(type), std::move(args)));
}

Rule computed_as(const char* function) {
  return [=](Call& call) { return compute(function, call.type, call.args); };
}

ExprPtr keep(Call& call) { return builtin(call.name, call.type, call.args); }

/// A function that also stores a second result, that of `stored`, through its last argument.
Rule with_pointer_result(const char* returned, const char* stored) {
  return [=](Call& call) {
    const ExprPtr place = deref(call.args.back());
    call.args.pop_back();
    call.share_args();
    const TypePtr type = call.args[0]->type;
    std::vector<ExprPtr> args = call.args;
    if (call.name == "fract") {
      const double under_one = 1 - 1 / std::exp2(precision(type->scalar()));
      args.push_back(real_constant(widened(type->scalar()), under_one));
    }
    // The store may change an argument.
    ExprPtr result = call.out.snapshot(returned, compute(returned, type, std::move(args)));
    call.out.add(assign(place, compute(stored, place->type, call.args)));
    return result;
  };
}

ExprPtr powr(Call& call) {
  call.share_args();
  const ExprPtr x = widened(call.args[0]);
  const ExprPtr y = widened(call.args[1]);
  const ExprPtr power = builtin("pow", x->type, {unary_builtin("fabs", x), y});
  return compute("powr_from_pow", call.type, {power, x, y});
}

/// The value of every component of `value`, if that is known.
std::optional<double> known_value(const ExprPtr& value) {
  if (value->op == Op::Constant) return value->type->is_float() ? value->real : static_cast<double>(value->bits);
  const bool keeps_value = value->op == Op::Cast && value->type->scalar()->is_float();
  return keeps_value ? known_value(value->args[0]) : std::nullopt;
}

/// pow and pown. The smallest whole powers are products.
ExprPtr power(Call& call) {
  const double exponent = known_value(call.args[1]).value_or(0);
  if (exponent != 1 && exponent != 2 && exponent != 3 && exponent != 4) return compute(call.name, call.type, call.args);
  const ExprPtr base = call.share("base", widened(call.args[0]));
  ExprPtr product = base;
  for (int factors = 1; factors < exponent; ++factors) product = binary(Op::Multiply, product, base);
  return cast(call.type, product);
}

ExprPtr native_powr(Call& call) {
  return unary_builtin("exp2", binary(Op::Multiply, call.args[1], unary_builtin("log2", call.args[0])));
}

ExprPtr quiet_nan(Call& call) {
  const unsigned bits = call.type->scalar()->bits();
  const int64_t pattern = bits == 16 ? 0x7E00 : bits == 32 ? 0x7FC00000 : 0x7FF8000000000000;
  return bitcast(call.type, with_constant(Op::BitOr, call.args[0], pattern));
}

ExprPtr upsample(Call& call) {
  const ExprPtr high = with_constant(Op::ShiftLeft, cast(call.type, call.args[0]), call.type->scalar()->bits() / 2);
  return binary(Op::BitOr, high, cast(call.type, call.args[1]));
}

ExprPtr divide(Call& call) { return binary(Op::Divide, call.args[0], call.args[1]); }
ExprPtr reciprocal(Call& call) { return binary(Op::Divide, constant(call.type, 1), call.args[0]); }
ExprPtr multiply(Call& call) { return binary(Op::Multiply, call.args[0], call.args[1]); }

}  // namespace

void add_math(Rules& rules) {
  // These have a form for every type, half included.
  rules.add({"abs", "abs_diff", "add_sat", "clamp", "clz", "ctz", "fma", "hadd", "mad", "mad_sat", "max", "min",
             "mul_hi", "nextafter", "popcount", "rhadd", "rotate", "sub_sat"},
            keep);
  rules.add({"acos",       "acosh",  "acospi", "asin",   "asinh",    "asinpi",     "atan",       "atan2", "atan2pi",
             "atanh",      "atanpi", "cbrt",   "ceil",   "copysign", "cos",        "cosh",       "cospi", "degrees",
             "erf",        "erfc",   "exp",    "exp10",  "exp2",     "expm1",      "fabs",       "fdim",  "floor",
             "fmax",       "fmin",   "fmod",   "hypot",  "ilogb",    "ldexp",      "lgamma",     "log",   "log10",
             "log1p",      "log2",   "logb",   "maxmag", "minmag",   "native_cos", "native_sin", "mix",   "radians",
             "remainder",  "rint",   "rootn",  "round",  "rsqrt",    "sign",       "sin",        "sinh",  "sinpi",
             "smoothstep", "sqrt",   "step",   "tan",    "tanh",     "tanpi",      "tgamma",     "trunc"},
            [](Call& call) { return compute(call.name, call.type, call.args); });

  for (const std::string prefix : {"half_", "native_"}) {
    for (const char* name : {"exp", "exp10", "exp2", "log", "log10", "log2", "rsqrt", "sqrt", "tan"}) {
      rules.add(prefix + name, computed_as(name));
    }
    rules.add(prefix + "divide", divide);
    rules.add(prefix + "recip", reciprocal);
  }
  rules.add("half_cos", computed_as("cos"));
  rules.add("half_sin", computed_as("sin"));
  rules.add({"pow", "pown"}, power);
  rules.add({"powr", "half_powr"}, powr);
  rules.add("native_powr", native_powr);
  rules.add("nan", quiet_nan);

  rules.add("fract", with_pointer_result("fract", "floor"));
  rules.add("frexp", with_pointer_result("frexp", "frexp_exponent"));
  rules.add("lgamma_r", with_pointer_result("lgamma", "lgamma_sign"));
  rules.add("modf", with_pointer_result("modf", "trunc"));
  rules.add("remquo", with_pointer_result("remainder", "remquo_quotient"));
  rules.add("sincos", with_pointer_result("sin", "cos"));

  // What mul24 makes of operands with more than 24 bits is left to the implementation.
  rules.add("mul24", multiply);
  rules.add("mad24", [](Call& call) { return binary(Op::Add, multiply(call), call.args[2]); });
  rules.add("mad_hi", [](Call& call) {
    return binary(Op::Add, builtin("mul_hi", call.type, {call.args[0], call.args[1]}), call.args[2]);
  });
  rules.add("upsample", upsample);
}

}  // namespace kernport::builtins
