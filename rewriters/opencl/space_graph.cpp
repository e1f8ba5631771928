#include "rewriters/opencl/space_graph.h"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

namespace kernport::opencl {

using namespace ir;

namespace {

constexpr size_t kPointee = ~size_t{0};

constexpr unsigned bit(AddressSpace space) { return 1U << static_cast<unsigned>(space); }

bool holds(TypePtr type, bool (*test)(TypePtr)) {
  if (type->is_array()) return holds(type->element, test);
  return test(type) || std::ranges::any_of(type->fields, [&](const Field& field) { return holds(field.type, test); });
}

bool leads_to(TypePtr type, TypePtr wanted, std::set<TypePtr>& seen) {
  while (type->element != nullptr) type = type->element;
  if (!seen.insert(type).second) return type == wanted;
  return std::ranges::any_of(type->fields, [&](const Field& field) { return leads_to(field.type, wanted, seen); });
}

Type* copy_of(TypePtr record) {
  Type* copy = new_record_type(record->name);
  *copy = *record;
  return copy;
}

}  // namespace

bool holds_pointers(TypePtr type) {
  return holds(type, [](TypePtr each) { return each->is_pointer(); });
}

bool may_hold_addresses(TypePtr type) {
  return holds(type, [](TypePtr each) { return each->is_pointer() || (each->is_int() && each->bits() == 64); });
}

SpaceGraph::Node SpaceGraph::add() { return nodes_.emplace_back(Facts{nodes_.size()}).parent; }

SpaceGraph::Node SpaceGraph::add(AddressSpace space) {
  return nodes_.emplace_back(Facts{nodes_.size(), bit(space)}).parent;
}

SpaceGraph::Node SpaceGraph::find(Node node) {
  while (nodes_[node].parent != node) node = nodes_[node].parent = nodes_[nodes_[node].parent].parent;
  return node;
}

SpaceGraph::Node SpaceGraph::part(Node node, size_t key) {
  std::map<size_t, Node>& parts = at(node).parts;
  const auto found = parts.find(key);
  return found != parts.end() ? found->second : parts[key] = add();
}

SpaceGraph::Node SpaceGraph::pointee(Node pointer) { return part(pointer, kPointee); }

bool SpaceGraph::is_recursive(TypePtr record) {
  const auto [entry, is_new] = recursive_.try_emplace(record);
  std::set<TypePtr> seen;
  if (is_new) entry->second = leads_to(record, record, seen);
  return entry->second;
}

SpaceGraph::Node SpaceGraph::field(Node record, TypePtr type, size_t position) {
  if (!is_recursive(type)) return part(record, type->fields[position].offset);
  const auto [shared, is_new] = recursive_nodes_.try_emplace(type);
  if (is_new) mark_from_host(shared->second = add());
  return part(shared->second, type->fields[position].offset);
}

void SpaceGraph::merge(Node a, Node b) {
  a = find(a);
  b = find(b);
  if (a == b) return;
  nodes_[b].parent = a;
  nodes_[a].spaces |= nodes_[b].spaces;
  nodes_[a].is_pointer |= nodes_[b].is_pointer;
  for (const auto& [key, child] : std::exchange(nodes_[b].parts, {})) {
    const auto [known, is_new] = at(a).parts.try_emplace(key, child);
    if (!is_new) merge(known->second, child);
  }
}

void SpaceGraph::copy(Node from, Node to, TypePtr type) {
  if (!may_hold_addresses(type)) return;
  if (type->is_aggregate()) return merge(from, to);
  flow(from, to);
  if (type->is_pointer()) merge(pointee(from), pointee(to));
}

void SpaceGraph::spread() {
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const auto& [from, to] : edges_) {
      has_changed |= (at(from).spaces & ~at(to).spaces) != 0;
      at(to).spaces |= at(from).spaces;
    }
  }
}

void SpaceGraph::solve() {
  std::set<Node> seen;
  while (!from_host_.empty()) {
    const Node node = find(from_host_.back());
    from_host_.pop_back();
    if (!seen.insert(node).second) continue;
    if (nodes_[node].is_pointer) nodes_[node].spaces |= bit(AddressSpace::Global);
    for (const auto& [key, child] : nodes_[node].parts) from_host_.push_back(child);
  }
  spread();
  for (const Node pointer : from_integers_) {
    if (at(pointer).spaces == 0) at(pointer).spaces = bit(AddressSpace::Global);
  }
  spread();
}

std::optional<AddressSpace> SpaceGraph::space(Node pointer) {
  const unsigned spaces = at(pointer).spaces;
  if (spaces == 0) return AddressSpace::Global;
  if (std::has_single_bit(spaces)) return static_cast<AddressSpace>(std::countr_zero(spaces));
  return (spaces & bit(AddressSpace::Constant)) != 0 ? std::nullopt : std::optional(AddressSpace::Generic);
}

TypePtr SpaceGraph::resolve_record(Node node, TypePtr record) {
  const auto resolve_field = [&](size_t i) { return resolve(field(node, record, i), record->fields[i].type); };
  std::vector<TypePtr> types(is_recursive(record) ? 0 : record->fields.size());
  for (size_t i = 0; i < types.size(); ++i) types[i] = resolve_field(i);
  TypePtr& known = records_[{record, types}];
  if (known != nullptr) return known;
  Type* copy = copy_of(record);
  known = copy;
  for (size_t i = 0; i < copy->fields.size(); ++i) copy->fields[i].type = types.empty() ? resolve_field(i) : types[i];
  return copy;
}

TypePtr SpaceGraph::resolve(Node node, TypePtr type) {
  if (!holds_pointers(type)) return type;
  if (type->is_array()) return array_type(resolve(node, type->element), type->count);
  if (type->is_record()) return resolve_record(node, type);
  Qualifiers memory = type->pointee;
  memory.space = space(node).value_or(AddressSpace::Generic);
  if (memory.space == AddressSpace::Constant) memory.is_const = false;
  return pointer_type(resolve(pointee(node), type->element), memory);
}

}  // namespace kernport::opencl
