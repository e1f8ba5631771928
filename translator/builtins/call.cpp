#include "translator/builtins/call.h"

#include <algorithm>
#include <utility>

#include "translator/ir/walk.h"

namespace kernport::builtins {

using namespace ir;

namespace {

/// Repeating this much keeps an index in sight of the analyses, and cannot compound: what a rule makes of it is larger.
constexpr size_t kMaxRepeatedNodes = 8;

/// Whether finding `place` reads memory. Taking its address does not read the place itself.
bool address_reads_memory(const ExprPtr& place) {
  if (place->args.empty()) return false;
  if (place->op == Op::Index && reads_memory(place->args[1])) return true;
  const ExprPtr& base = place->args[0];
  return base->type->is_pointer() ? reads_memory(base) : address_reads_memory(base);
}

bool is_cheap(const ExprPtr& value) {
  const auto is_costly = [](const Expr& node) {
    const bool is_query = node.op == Op::Builtin && node.name.starts_with("get_");
    return (node.op == Op::Builtin && !is_query) || node.op == Op::Divide || node.op == Op::Remainder ||
           (node.op == Op::Variable && node.variable->qualifiers.is_volatile);
  };
  if (value->type->is_vector() && value->op == Op::Construct) {
    return std::ranges::all_of(value->args, [](const ExprPtr& part) { return part->args.empty(); });
  }
  return node_count(value) <= kMaxRepeatedNodes && !reads_memory(value) && !contains(value, is_costly);
}

}  // namespace

ExprPtr Call::share(const std::string& hint, const ExprPtr& value) {
  return is_cheap(value) ? value : out.share(hint, value);
}

void Call::share_args() {
  for (size_t i = 0; i < args.size(); ++i) args[i] = share(std::string(name) + '_' + "xyzw"[i % 4], args[i]);
}

ExprPtr Call::run(std::string_view function, TypePtr result, std::vector<ExprPtr> arguments) {
  ExprPtr variable = out.temporary(std::string(function) + "_result", result);
  out.add(call_builtin(function, std::move(arguments), variable));
  return variable;
}

ExprPtr Call::become(std::string_view function, std::vector<ExprPtr> arguments) {
  out.add(call_builtin(function, std::move(arguments), target));
  return nullptr;
}

void Call::refuse(const std::string& reason) const {
  throw SourceError(location, "built-in function '" + std::string(name) + "' " + reason);
}

void Rules::add(const std::string& name, const Rule& rule) {
  if (!try_emplace(name, rule).second) throw InternalError("two rules for " + name);
}

void Rules::add(std::initializer_list<const char*> names, const Rule& rule) {
  for (const char* name : names) add(name, rule);
}

bool reads_memory(const ExprPtr& value) {
  if (value->op == Op::AddressOf) return address_reads_memory(value->args[0]);
  return value->op == Op::Index || std::ranges::any_of(value->args, reads_memory);
}

ExprPtr per_component(TypePtr type, const std::function<ExprPtr(size_t)>& component) {
  std::vector<ExprPtr> parts(type->width());
  for (size_t i = 0; i < parts.size(); ++i) parts[i] = component(i);
  return construct(type, std::move(parts));
}

TypePtr with_element(TypePtr shape, TypePtr element) { return vector_type(element, shape->width()); }

TypePtr widened(TypePtr type) { return type->scalar() == float_type(16) ? with_element(type, float_type()) : type; }
ExprPtr widened(const ExprPtr& value) { return cast(widened(value->type), value); }

ExprPtr unary_builtin(std::string_view function, const ExprPtr& x) { return builtin(function, x->type, {x}); }

ExprPtr with_constant(Op op, const ExprPtr& left, int64_t right) {
  return binary(op, left, constant(left->type, right));
}

std::string width_suffix(size_t width) { return width == 1 ? "" : std::to_string(width); }

}  // namespace kernport::builtins
