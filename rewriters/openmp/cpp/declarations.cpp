#include "rewriters/openmp/cpp/declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "translator/builtins/traits.h"
#include "translator/ir/alignment.h"

namespace kernport::openmp {

using namespace ir;

namespace {

bool is_reserved(const std::string& name) {
  static const auto kReserved = printing::word_set(
      // C++ keywords
      "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class "
      "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
      "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline "
      "int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
      "register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch "
      "template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void "
      "volatile wchar_t while xor xor_eq "
      // macros of compilers, and of the C headers that users include before a generated one
      "linux unix i386 errno stdin stdout stderr assert NULL EOF I NDEBUG "
      // what generated code itself names
      "kp kernport i8 u8 i16 u16 i32 u32 i64 u64 f16 f32 f64 item launch scratch grid plan run group work_item "
      "first_task end_task range job arguments buffers");
  return kReserved.contains(name);
}

}  // namespace

Declarations::Declarations() : printing::Declarations(is_reserved) {}

std::set<std::string_view> Declarations::headers() const {
  std::set<std::string_view> result;
  for (const std::string_view builtin : builtins) result.insert(header_for(builtin));
  result.erase("");
  return result;
}

std::string Declarations::declarator(TypePtr type, const std::string& name, bool is_const) const {
  if (type->is_array()) {
    return declarator(type->element,
                      fmt::format(fmt::runtime(name.starts_with('*') ? "({})[{}]" : "{}[{}]"), name, type->count),
                      is_const);
  }
  if (type->is_pointer())
    return declarator(type->element, (is_const ? "*const " : "*") + name, is_read_only(type->pointee));
  std::string base = to_string(type);
  if (type->is_int() || type->is_float())
    base = fmt::format("{}{}", type->is_float() ? 'f' : type->is_signed ? 'i' : 'u', type->bits());
  if (type->is_vector()) base = fmt::format("kp::vec<{}, {}>", template_argument(type->element), type->count);
  if (type->is_record()) base = names.of(type);
  if (type->is_opaque()) {
    if (type->name.starts_with("image")) return fmt::format("const kp::Image* {}{}", is_const ? "const " : "", name);
    base = type->name.ends_with("_t") ? "u32" : "kp::" + type->name;
  }
  return fmt::format("{}{}{}{}", is_const ? "const " : "", base, name.empty() ? "" : " ", name);
}

std::string Declarations::template_argument(TypePtr type) const {
  if (type->is_float()) return type->bits() == 16 ? "_Float16" : to_string(type);
  if (!type->is_int()) return this->type(type);
  return (!type->is_signed ? "unsigned " : type->bits() == 8 ? "signed " : "") + to_string(int_type(type->bits()));
}

std::string Declarations::define_record(TypePtr record) {
  const Names::Scope scope(names);
  const bool packed = printing::is_packed(record);
  std::string text =
      fmt::format("{} __attribute__((may_alias, {}aligned({}))) {} {{\n", record->is_union ? "union" : "struct",
                  packed ? "packed, " : "", record->alignment, names.of(record));
  size_t end = 0;
  for (const Field& field : record->fields) {
    // Only an alignment can have left a gap, and the largest that the offset allows leaves the same one.
    const size_t alignment = std::min(record->alignment, size_t{1} << std::min(std::countr_zero(field.offset), 62));
    const std::string gap = field.offset <= round_up(end, packed ? 1 : field.type->alignment)
                                ? ""
                                : fmt::format(" __attribute__((aligned({})))", alignment);
    text += fmt::format("  {}{};\n", declarator(field.type, names.add(&field, field.name)), gap);
    end = field.offset + field.type->size;
  }
  if (record->fields.empty()) text += "  char nothing[0];\n";
  return text + fmt::format("}};\nstatic_assert(sizeof({}) == {});\n\n", names.of(record), record->size);
}

std::string Declarations::define_records(size_t first) {
  std::string text;
  for (size_t i = first; i < records.size(); ++i) {
    text += fmt::format("{} __attribute__((may_alias)) {};\n", records[i]->is_union ? "union" : "struct",
                        names.of(records[i]));
  }
  if (!text.empty()) text += "\n";
  for (size_t i = first; i < records.size(); ++i) text += define_record(records[i]);
  return text;
}

}  // namespace kernport::openmp
