// convert_TYPE[_sat][_ROUNDING].
#include "translator/builtins/call.h"

namespace kernport::builtins {

using namespace ir;

namespace {

/// The integer `value`, in its own type, limited to the range of `to`.
ExprPtr saturated(ExprPtr value, TypePtr to) {
  const TypePtr from = value->type->scalar();
  const bool narrows = precision(to) < precision(from);
  const int64_t highest = narrows ? static_cast<int64_t>((uint64_t{1} << precision(to)) - 1) : 0;
  if (from->is_signed && (narrows || !to->is_signed)) {
    value = builtin("max", value->type, {value, constant(from, to->is_signed ? -highest - 1 : 0)});
  }
  return narrows ? builtin("min", value->type, {value, constant(from, highest)}) : value;
}

ExprPtr convert(Call& call, bool saturates, std::string_view rounding) {
  const ExprPtr& value = call.args[0];
  if (call.type->scalar()->is_float()) return round_to_float(call, call.type, value, rounding);
  if (value->type->scalar()->is_int())
    return cast(call.type, saturates ? saturated(value, call.type->scalar()) : value);
  // A Cast rounds to zero and saturates.
  const ExprPtr real = widened(value);
  if (rounding.empty() || rounding == "_rtz") return cast(call.type, real);
  return cast(call.type, builtin(rounding == "_rte"   ? "rint"
                                 : rounding == "_rtp" ? "ceil"
                                                      : "floor",
                                 real->type, {real}));
}

}  // namespace

unsigned precision(TypePtr type) {
  if (type->is_float()) return type->bits() == 16 ? 11 : type->bits() == 32 ? 24 : 53;
  return type->bits() - (type->is_signed ? 1 : 0);
}

ExprPtr round_to_float(Call& call, TypePtr type, const ExprPtr& value, std::string_view rounding) {
  const bool is_exact = precision(value->type->scalar()) <= precision(type->scalar());
  if (is_exact || rounding.empty() || rounding == "_rte") return cast(type, value);
  const ExprPtr exact = call.share("exact", value);
  const char* function = rounding == "_rtz" ? "round_to_zero" : rounding == "_rtp" ? "round_up" : "round_down";
  return builtin(function, type, {cast(type, exact), exact});
}

void add_conversions(Rules& rules) {
  for (const std::string type :
       {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double"}) {
    for (const size_t width : kWidths) {
      for (const char* rounding : kRoundings) {
        for (const bool saturates : {false, true}) {
          rules.add("convert_" + type + width_suffix(width) + (saturates ? "_sat" : "") + rounding,
                    [=](Call& call) { return convert(call, saturates, rounding); });
        }
      }
    }
  }
}

}  // namespace kernport::builtins
