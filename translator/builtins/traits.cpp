#include "translator/builtins/traits.h"

#include <algorithm>

namespace kernport {

bool has_lanes_form(std::string_view name, ir::TypePtr type) {
  static constexpr std::string_view kBoth[] = {"acos",  "acosh", "asin",  "asinh", "atan",  "atan2", "atanh",
                                               "cbrt",  "cos",   "cosh",  "erfc",  "exp10", "expm1", "hypot",
                                               "log10", "log1p", "rsqrt", "sin",   "sinh",  "tan",   "tanh"};
  // For a float these are polynomials, which are faster inside the lane loop.
  static constexpr std::string_view kDouble[] = {"erf", "exp", "exp2", "log", "log2", "pow"};
  const auto is_in = [&](const auto& names) { return std::ranges::find(names, name) != std::end(names); };
  if (type == ir::float_type(32)) return is_in(kBoth) || name == "fmod";
  return type == ir::float_type(64) && (is_in(kBoth) || is_in(kDouble));
}

std::string_view header_for(std::string_view name) {
  if (name.starts_with("check_")) return "kernport/check.h";
  if (name == "printf") return "kernport/builtins/printf.h";
  const bool uses_image = name.starts_with("read_image") || name == "write_image" || name.starts_with("get_image_") ||
                          name == "pixel_offset" || name.starts_with("tap_");
  return uses_image ? "kernport/builtins/image.h" : "";
}

}  // namespace kernport
