#include "rewriters/openmp/cpp/declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "translator/builtins/traits.h"
#include "translator/ir/walk.h"

namespace kernport::openmp {

using namespace ir;

namespace {

size_t round_up(size_t value, size_t step) { return (value + step - 1) / step * step; }

bool is_packed(TypePtr record) {
  return std::ranges::any_of(record->fields, [&](const Field& field) {
    return field.offset % field.type->alignment != 0 || record->alignment < field.type->alignment;
  });
}

}  // namespace

void Declarations::collect(TypePtr type) {
  // A record needs its fields' types before it, but not what they point to, which may be itself.
  if (type->is_pointer() && depth_ > 0) return pointed_to_.push_back(type->element);
  if (type->element != nullptr) return collect(type->element);
  if (!type->is_record() || !seen_.insert(type).second) return;
  names.add(type, type->name);
  ++depth_;
  for (const Field& field : type->fields) collect(field.type);
  --depth_;
  records.push_back(type);
  while (depth_ == 0 && !pointed_to_.empty()) {
    const TypePtr next = pointed_to_.back();
    pointed_to_.pop_back();
    collect(next);
  }
}

void Declarations::collect_node(const ExprPtr& expr) {
  collect(expr->type);
  if (expr->op == Op::Builtin) headers.insert(header_for(expr->name));
  if (expr->op == Op::Constant && !expr->name.empty() && !constants_by_name_.contains(expr->name)) {
    const bool fits_int = expr->type->is_int() && expr->bits == static_cast<int32_t>(expr->bits);
    constants.push_back(fits_int ? cast(int_type(), expr) : expr);
    constants_by_name_[expr->name] = constants.back();
    names.add(constants.back().get(), expr->name);
  }
  const Variable* variable = expr->variable;
  if (variable == nullptr || !variable->initializer || names.has(variable)) return;
  names.add(variable, variable->name);
  collect(variable->initializer);
  globals.push_back(variable);
}

void Declarations::collect(const ExprPtr& expr) {
  visit(expr, [&](const ExprPtr& node) { collect_node(node); });
}

void Declarations::collect(const Function& function) {
  collect(function.result);
  for (const Variable* parameter : function.parameters) collect(parameter->type);
  visit_exprs(function.body, [&](const ExprPtr& node) { collect_node(node); });
  visit(function.body, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::Call && stmt.callee == nullptr) headers.insert(header_for(stmt.name));
    if (stmt.callee == nullptr || names.has(stmt.callee)) return;
    names.add(stmt.callee, stmt.callee->name);
    collect(*stmt.callee);
    helpers.push_back(stmt.callee);
  });
  headers.erase("");
}

const Expr* Declarations::named_constant(const Expr& constant) const {
  const auto found = constants_by_name_.find(constant.name);
  if (found == constants_by_name_.end()) return nullptr;
  const Expr& named = *found->second;
  const bool agrees =
      named.type->kind == constant.type->kind && named.bits == constant.bits && named.real == constant.real;
  return agrees ? &named : nullptr;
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
  const bool packed = is_packed(record);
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
