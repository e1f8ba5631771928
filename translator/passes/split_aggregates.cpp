#include "translator/passes/split_aggregates.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "translator/analysis/access.h"
#include "translator/analysis/registers.h"

namespace kernport {

using namespace ir;

namespace {

constexpr size_t kMaxUnrolledCopy = 32;

class Copier {
 public:
  Copier(Module& module, Block& out) : module_(module), builder_(module, out) {}

  /// `target` and `value` are the same storage or do not overlap, and storing changes no address in them.
  void copy(const ExprPtr& target, const ExprPtr& value) {
    const TypePtr type = target->type;
    if (!type->is_aggregate()) return builder_.add(assign(target, value));
    if (value->op == Op::Select) {
      return builder_.add(if_then(value->args[0], nested(target, value->args[1]), nested(target, value->args[2])));
    }
    if (type->is_union) return copy_union(target, value);
    const size_t listed = value->op == Op::Construct ? value->args.size() : 0;
    const bool needs_loop = type->is_array() && type->count - listed > kMaxUnrolledCopy;
    for (size_t i = 0; i < (needs_loop ? listed : type->part_count()); ++i) copy(part(target, i), part(value, i));
    if (!needs_loop) return;
    Variable* counter = module_.new_variable("element", int_type(64));
    const auto number = [](size_t n) { return constant(int_type(64), static_cast<int64_t>(n)); };
    const ExprPtr source = value->op == Op::Construct ? zero(type->element) : index(value, ref(counter));
    builder_.add(counted_loop(counter, number(listed), number(type->count), number(1),
                              nested(index(target, ref(counter)), source)));
  }

 private:
  Block nested(const ExprPtr& target, const ExprPtr& value) {
    Block block;
    Copier(module_, block).copy(target, value);
    return block;
  }

  void copy_union(const ExprPtr& target, const ExprPtr& value) {
    const TypePtr word = uint_type(std::min<size_t>(target->type->alignment, 4) * 8);
    const auto as_words = [&](const ExprPtr& place) {
      const TypePtr words = array_type(word, place->type->size / word->size);
      return deref(cast(pointer_type(words, place_qualifiers(*place)), address_of(place)));
    };
    if (value->op != Op::Construct) return copy(as_words(target), as_words(value));
    if (value->args.empty() || value->args[0]->type->size < target->type->size) {
      copy(as_words(target), zero(as_words(target)->type));
    }
    if (!value->args.empty()) copy(member(target, value->indices[0]), value->args[0]);
  }

  Module& module_;
  Builder builder_;
};

bool has_scalar_elements(TypePtr type) { return type->is_array() && !type->element->is_aggregate(); }

struct Usage {
  struct Slot {
    TypePtr type;
    std::string name;
    Variable* variable = nullptr;
  };

  std::map<int64_t, Slot> slots;  // by offset, of the accesses with constant indices
  TypePtr element = nullptr;      // of the first access
  bool escapes = false;
  bool is_indexed = false;
  bool is_even = true;      // every access is a whole element
  bool is_separate = true;  // the slots do not overlap
  bool is_flat = true;      // it is already an array of scalars, accessed as one
  Variable* flat = nullptr;
};

std::string part_name(const ExprPtr& place) {
  if (place->op == Op::Variable) return place->variable->name;
  std::string whole = part_name(place->args[0]);
  if (place->op == Op::Member) return whole + "_" + place->args[0]->type->fields[place->indices[0]].name;
  if (place->op == Op::Index) return fmt::format("{}_{}", whole, int_value(place->args[1]).value_or(0));
  if (place->op != Op::Swizzle) return whole;
  const unsigned component = place->indices[0];
  return place->args[0]->type->count <= 4 ? whole + "_" + "xyzw"[component] : fmt::format("{}_s{:x}", whole, component);
}

class Splitter {
 public:
  Splitter(Module& module, const Function& function) : module_(module) {
    const Registers registers(function);
    visit(function.body, [&](const Stmt& stmt) {
      const Variable* declared = stmt.kind == StmtKind::Declare ? stmt.target->variable : nullptr;
      if (declared != nullptr && declared->is_private() && !declared->is_pinned && !registers.contains(declared))
        usages_[declared];
      if (stmt.target && (declared == nullptr || stmt.value)) scan(stmt.target);
      if (stmt.value) scan(stmt.value);
      for (const ExprPtr& arg : stmt.args) scan(arg);
    });
  }

  bool run(Function& function) {
    std::erase_if(usages_, [](auto& entry) {
      const Usage& usage = entry.second;
      const bool becomes_scalars = !usage.is_indexed && is_separate(usage);
      return usage.escapes || (!becomes_scalars && (!usage.is_even || usage.is_flat));
    });
    if (usages_.empty()) return false;
    split(function.body);
    return true;
  }

 private:
  static bool is_separate(const Usage& usage) {
    int64_t end = 0;
    for (const auto& [offset, slot] : usage.slots) {
      if (offset < end) return false;
      end = offset + static_cast<int64_t>(slot.type->size);
    }
    return usage.is_separate;
  }

  Usage* usage_of(const Access& access) {
    const auto found = usages_.find(access.variable);
    return found != usages_.end() ? &found->second : nullptr;
  }

  void scan(const ExprPtr& expr) {
    const bool is_address = expr->op == Op::AddressOf;
    if (!is_address && !is_place(*expr)) {
      for (const ExprPtr& arg : expr->args) scan(arg);
      return;
    }
    const Access access = decompose(is_address ? expr->args[0] : expr);
    if (access.pointer) scan(access.pointer);
    for (const Access::Term& term : access.terms) scan(term.index);
    Usage* usage = usage_of(access);
    if (usage == nullptr) return;
    const TypePtr type = expr->type;
    usage->escapes |= is_address || type->is_aggregate();
    if (usage->escapes) return;
    if (usage->element == nullptr) usage->element = type;
    // Pointers and bools have no arithmetic twin to stand for them.
    const auto fits = [&](TypePtr held) {
      return held == type ||
             (held->size == type->size && (held->is_int() || held->is_float()) && (type->is_int() || type->is_float()));
    };
    const auto size = static_cast<int64_t>(type->size);
    usage->is_even &=
        fits(usage->element) && access.offset % size == 0 &&
        std::ranges::all_of(access.terms, [&](const Access::Term& term) { return term.scale % size == 0; });
    usage->is_flat &=
        has_scalar_elements(access.variable->type) && expr->op == Op::Index && expr->args[0]->op == Op::Variable;
    usage->is_indexed |= !access.terms.empty();
    if (!access.terms.empty()) return;
    const Usage::Slot& slot = usage->slots.try_emplace(access.offset, Usage::Slot{type, part_name(expr)}).first->second;
    usage->is_separate &= fits(slot.type);
  }

  void declare_parts(const Variable& whole, Usage& usage, Block& out) {
    const auto add = [&](const std::string& name, TypePtr type) {
      Variable* variable = module_.copy_variable({.name = name, .type = type, .location = whole.location});
      out.push_back(declare(variable));
      return variable;
    };
    if (usage.is_indexed || !is_separate(usage)) {
      usage.flat = add(whole.name, array_type(usage.element, whole.type->size / usage.element->size));
      return;
    }
    for (auto& [offset, slot] : usage.slots) slot.variable = add(slot.name, slot.type);
  }

  /// The new place for `place`, which may hold another type of the same size.
  ExprPtr relocate(const ExprPtr& place) {
    const Access access = decompose(place);
    const Usage* usage = usage_of(access);
    if (usage == nullptr) return map_address(place, [&](const ExprPtr& operand) { return replace(operand); });
    if (usage->flat == nullptr) return ref(usage->slots.at(access.offset).variable);
    const auto size = static_cast<int64_t>(usage->element->size);
    ExprPtr position = constant(int_type(), access.offset / size);
    for (const Access::Term& term : access.terms) {
      const ExprPtr scale = constant(int_type(), static_cast<int64_t>(term.scale) / size);
      position = binary(Op::Add, binary(Op::Multiply, cast(int_type(), replace(term.index)), scale), position);
    }
    return index(ref(usage->flat), position);
  }

  ExprPtr replace(const ExprPtr& expr) {
    if (expr->op == Op::AddressOf) return with_args(expr, {relocate(expr->args[0])});
    if (is_place(*expr)) return bitcast(expr->type, relocate(expr));
    return map_args(expr, [&](const ExprPtr& arg) { return replace(arg); });
  }

  void split(Block& body) {
    // Parts are made first, since expand() reaches inner blocks before the declarations around them.
    std::map<const Variable*, Block> declarations;
    visit(body, [&](const Stmt& stmt) {
      const auto found = usages_.find(stmt.kind == StmtKind::Declare ? stmt.target->variable : nullptr);
      if (found != usages_.end()) declare_parts(*found->first, found->second, declarations[found->first]);
    });
    expand(body, [&](Stmt stmt, Block& out) {
      if (stmt.kind == StmtKind::Declare && declarations.contains(stmt.target->variable)) {
        append(out, declarations[stmt.target->variable]);
        if (!stmt.value) return;
        stmt.kind = StmtKind::Assign;
      }
      if (stmt.value) stmt.value = replace(stmt.value);
      for (ExprPtr& arg : stmt.args) arg = replace(arg);
      if (stmt.target) stmt.target = relocate(stmt.target);
      if (stmt.kind == StmtKind::Assign) stmt.value = bitcast(stmt.target->type, stmt.value);
      out.push_back(std::move(stmt));
    });
  }

  Module& module_;
  std::unordered_map<const Variable*, Usage> usages_;
};

}  // namespace

void split_copies(Module& module, Function& function) {
  expand(function.body, [&](Stmt stmt, Block& out) {
    if (!stmt.target || !stmt.value || !stmt.target->type->is_aggregate()) return out.push_back(std::move(stmt));
    Builder builder(module, out);
    const auto settled = [&](const ExprPtr& place) {
      return map_address(place, [&](const ExprPtr& operand) { return builder.snapshot("at", operand); });
    };
    ExprPtr value = is_place(*stmt.value) ? settled(stmt.value) : stmt.value;
    if (stmt.kind == StmtKind::Declare) {
      out.push_back(declare(stmt.target->variable));
    } else if (!is_place(*value) && !value->args.empty() && !value->type->is_array()) {
      // The parts may read the target, as in `s = (S){s.b, s.a}`.
      value = builder.temporary("value", value->type);
      Copier(module, out).copy(value, stmt.value);
    }
    Copier(module, out).copy(settled(stmt.target), value);
  });
}

bool split_aggregates(Module& module, Function& function) { return Splitter(module, function).run(function); }

}  // namespace kernport
