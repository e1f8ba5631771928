#include "rewriters/opencl/text/declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "translator/ir/alignment.h"

namespace kernport::opencl {

using namespace ir;

namespace {

std::unordered_set<std::string> reserved_words() {
  std::unordered_set<std::string> words = printing::word_set(
      // keywords and types that C++ does not have
      "restrict typeof global local constant private generic kernel pipe read_only write_only read_write uniform "
      "complex imaginary vec_step size_t ptrdiff_t intptr_t uintptr_t sampler_t event_t queue_t ndrange_t clk_event_t "
      "reserve_id_t main aligned packed unroll linux unix "
      // macros
      "NULL NAN INFINITY MAXFLOAT HUGE_VAL HUGE_VALF CHAR_BIT CHAR_MAX CHAR_MIN SCHAR_MAX SCHAR_MIN UCHAR_MAX SHRT_MAX "
      "SHRT_MIN USHRT_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX "
      // functions
      "abs abs_diff acos acosh acospi add_sat all any asin asinh asinpi atan atan2 atan2pi atanh atanpi barrier "
      "bitselect cbrt ceil clamp clz copysign cos cosh cospi cross ctz degrees distance dot erf erfc exp exp10 exp2 "
      "expm1 fabs fast_distance fast_length fast_normalize fdim floor fma fmax fmin fmod fract frexp hadd hypot ilogb "
      "isequal isfinite isgreater isgreaterequal isinf isless islessequal islessgreater isnan isnormal isnotequal "
      "isordered isunordered ldexp length lgamma lgamma_r log log10 log1p log2 logb mad mad24 mad_hi mad_sat max "
      "maxmag mem_fence min minmag mix modf mul24 mul_hi nan nextafter normalize popcount pow pown powr prefetch "
      "printf "
      "radians read_mem_fence remainder remquo rhadd rint rootn rotate round rsqrt select shuffle shuffle2 sign "
      "signbit "
      "sin sincos sinh sinpi smoothstep sqrt step sub_sat tan tanh tanpi tgamma to_global to_local to_private trunc "
      "upsample wait_group_events write_mem_fence bit_reverse get_work_dim get_num_groups get_group_id get_fence "
      "half_cos half_divide half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_powr half_recip "
      "half_rsqrt "
      "half_sin half_sqrt half_tan");
  for (const std::string type : {"bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half",
                                 "float", "double", "quad"}) {
    for (const char* width : {"", "2", "3", "4", "8", "16"}) words.insert(type + width);
  }
  return words;
}

bool is_reserved(const std::string& name) {
  static const std::unordered_set<std::string> kWords = reserved_words();
  static const std::unordered_set<std::string> kPrefixes = printing::word_set(
      "cuda_ as_ convert_ native_ atom_ atomic_ vload vstore sub_group_ work_group_ async_work_ get_global_ get_local_ "
      "get_sub_group_ get_image_ get_enqueued_ read_image write_image image1d_ image2d_ image3d_ memory_order "
      "memory_scope cl_ CL_ CLK_ M_ FLT_ DBL_ HALF_ FP_ ATOMIC_");
  return kWords.contains(name) ||
         std::ranges::any_of(kPrefixes, [&](const std::string& start) { return name.starts_with(start); });
}

}  // namespace

Declarations::Declarations() : printing::Declarations(is_reserved) {}

std::string spell(const Qualifiers& memory) {
  static constexpr std::array kSpaces{"private ", "global ", "constant ", "local ", "generic "};
  return fmt::format("{}{}{}", kSpaces.at(static_cast<size_t>(memory.space)), memory.is_const ? "const " : "",
                     memory.is_volatile ? "volatile " : "");
}

bool has_natural_layout(TypePtr record) {
  size_t end = 0;
  for (const Field& field : record->fields) {
    if (field.offset != (record->is_union ? 0 : round_up(end, field.type->alignment))) return false;
    end = std::max(end, field.offset + field.type->size);
  }
  return !printing::is_packed(record) && record->size == round_up(end, record->alignment);
}

std::string Declarations::declarator(TypePtr type, const std::string& name, const std::string& qualifiers) const {
  if (type->is_array()) {
    return declarator(type->element,
                      fmt::format(fmt::runtime(name.starts_with('*') ? "({})[{}]" : "{}[{}]"), name, type->count),
                      qualifiers);
  }
  const auto joined = [&](const std::string& start) {
    return start + (name.empty() || name[0] == '*' ? "" : " ") + name;
  };
  if (type->is_pointer()) {
    const std::string star = qualifiers.empty() ? "*" : "* " + qualifiers.substr(0, qualifiers.size() - 1);
    return declarator(type->element, joined(star), spell(type->pointee));
  }
  return joined(qualifiers + (type->is_record() ? names.of(type) : type->is_bool() ? "uchar" : to_string(type)));
}

std::string Declarations::define_record(TypePtr record) {
  const printing::Names::Scope scope(names);
  const bool is_natural = has_natural_layout(record);
  std::string fields;
  size_t end = 0;
  size_t alignment = 1;
  const auto pad_to = [&](size_t offset) {
    if (is_natural || offset <= end) return;
    fields += fmt::format("  uchar {}[{}];\n", names.take("padding"), record->is_union ? offset : offset - end);
  };
  for (const Field& field : record->fields) {
    pad_to(field.offset);
    fields += "  " + declarator(field.type, names.add(&field, field.name)) + ";\n";
    end = std::max(end, field.offset + field.type->size);
    alignment = std::max(alignment, field.type->alignment);
  }
  pad_to(record->size);
  const std::string attributes =
      is_natural && alignment == record->alignment
          ? ""
          : fmt::format("__attribute__(({}aligned({}))) ", is_natural ? "" : "packed, ", record->alignment);
  return fmt::format("{} {}{} {{\n{}}};\n\n", record->is_union ? "union" : "struct", attributes, names.of(record),
                     fields);
}

std::string Declarations::define_records() {
  std::string text;
  for (const TypePtr record : records)
    text += fmt::format("typedef {0} {1} {1};\n", record->is_union ? "union" : "struct", names.of(record));
  if (!text.empty()) text += "\n";
  for (const TypePtr record : records) {
    if (!record->fields.empty()) text += define_record(record);
  }
  return text;
}

}  // namespace kernport::opencl
