#include "translator/builtins/traits.h"

#include <algorithm>

namespace kernport {

bool has_lanes_form(std::string_view name, ir::TypePtr type) {
  static constexpr std::string_view kNames[] = {
      "acos",  "acosh", "asin",  "asinh", "atan", "atan2", "atanh", "cbrt", "cos", "cosh", "erf",  "erfc", "exp",
      "exp10", "exp2",  "expm1", "hypot", "log",  "log10", "log1p", "log2", "pow", "sin",  "sinh", "tan",  "tanh"};
  return type->is_float() && type->bits() >= 32 && std::ranges::find(kNames, name) != std::end(kNames);
}

std::string_view header_for(std::string_view name) {
  if (name == "printf") return "kernport/builtins/printf.h";
  const bool uses_image = name.starts_with("read_image") || name == "write_image" || name.starts_with("get_image_");
  return uses_image ? "kernport/builtins/image.h" : "";
}

}  // namespace kernport
