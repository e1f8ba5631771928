#include "translator/passes/simplify.h"

#include <algorithm>

#include "translator/analysis/access.h"

namespace kernport {

using namespace ir;

namespace {

template <class T>
std::optional<uint64_t> fold(Op op, T a, T b) {
  const auto x = static_cast<uint64_t>(a);
  const auto y = static_cast<uint64_t>(b);
  const bool can_divide = b != 0 && b != static_cast<T>(-1);
  switch (op) {
    case Op::Add: return x + y;
    case Op::Subtract: return x - y;
    case Op::Multiply: return x * y;
    case Op::Divide: return can_divide ? std::optional<uint64_t>(a / b) : std::nullopt;
    case Op::Remainder: return can_divide ? std::optional<uint64_t>(a % b) : std::nullopt;
    case Op::BitAnd: return x & y;
    case Op::BitOr: return x | y;
    case Op::BitXor: return x ^ y;
    case Op::ShiftLeft: return x << (y % 64);
    case Op::ShiftRight: return a >> (y % 64);
    case Op::Equal: return a == b;
    case Op::NotEqual: return a != b;
    case Op::Less: return a < b;
    case Op::LessEqual: return a <= b;
    case Op::Greater: return a > b;
    case Op::GreaterEqual: return a >= b;
    default: return std::nullopt;
  }
}

ExprPtr simplify_binary(const ExprPtr& e) {
  const ExprPtr& left = e->args[0];
  const ExprPtr& right = e->args[1];
  const auto a = int_value(left);
  const auto b = int_value(right);
  if (a && b) {
    const auto value = left->type->is_signed ? fold<int64_t>(e->op, *a, *b) : fold<uint64_t>(e->op, *a, *b);
    if (value) return constant(e->type, static_cast<int64_t>(*value));
  }
  switch (e->op) {
    case Op::Add:
    case Op::BitOr:
    case Op::BitXor: return a == 0 ? right : b == 0 ? left : e;
    case Op::Subtract:
    case Op::ShiftLeft:
    case Op::ShiftRight: return b == 0 ? left : e;
    case Op::Multiply: return a == 1 || b == 0 ? right : b == 1 || a == 0 ? left : e;
    case Op::Divide: return b == 1 ? left : e;
    case Op::And: return a == 1 || b == 0 ? right : b == 1 || a == 0 ? left : e;
    case Op::Or: return a == 0 || b == 1 ? right : b == 0 || a == 1 ? left : e;
    case Op::Equal:
    case Op::NotEqual:
      if (b != 0 || left->op != Op::Cast || !left->args[0]->type->is_bool()) return e;
      return e->op == Op::Equal ? unary(Op::Not, left->args[0]) : left->args[0];
    default: return e;
  }
}

ExprPtr negation(const ExprPtr& e) {
  if (const auto value = int_value(e)) return boolean(*value == 0);
  if (e->op == Op::And || e->op == Op::Or) {
    return binary(e->op == Op::And ? Op::Or : Op::And, negation(e->args[0]), negation(e->args[1]));
  }
  // With a NaN, `!(a < b)` is not `a >= b`.
  const bool is_total =
      e->op == Op::Equal || e->op == Op::NotEqual || (is_comparison(e->op) && !e->args[0]->type->is_float());
  return is_total ? binary(opposite(e->op), e->args[0], e->args[1]) : unary(Op::Not, e);
}

ExprPtr simplify_node(const ExprPtr& e);

ExprPtr simplify_cast(const ExprPtr& e) {
  const ExprPtr& value = e->args[0];
  if (value->op == Op::Constant && e->type->is_float() && e->type->bits() >= 32) {
    if (value->type->is_float()) return real_constant(e->type, value->real);
    // Small integers are exact, so they are not rounded twice.
    const bool is_small = value->bits < (1 << 24) && value->bits > (value->type->is_signed ? -(1 << 24) : -1);
    if (is_small) return constant(e->type, value->bits);
  }
  if (value->op == Op::Cast) {
    const ExprPtr& source = value->args[0];
    const bool among_pointers = e->type->is_pointer() && value->type->is_pointer() && source->type->is_pointer();
    const bool among_ints =
        e->type->is_int() && value->type->is_int() && (source->type->is_int() || source->type->is_bool());
    if (among_pointers || (among_ints && e->type->size <= value->type->size)) return cast(e->type, source);
  }
  // The low bits of a sum need only the low bits of its operands, and vectors hold twice as many of those.
  const bool is_modular = value->op == Op::Add || value->op == Op::Subtract || value->op == Op::Multiply;
  if (is_modular && e->type->is_int() && e->type->bits() == 32 && value->type->is_int() && value->type->bits() == 64) {
    const auto narrowed = [&](const ExprPtr& operand) { return simplify_node(cast(e->type, operand)); };
    return simplify_node(binary(value->op, narrowed(value->args[0]), narrowed(value->args[1])));
  }
  return value->op == Op::Constant ? cast(e->type, value) : e;
}

/// What a part of a constant variable holds, if its place is known.
ExprPtr initial_value(const Expr& place) {
  if (place.op == Op::Variable)
    return place.variable->qualifiers.space == AddressSpace::Constant ? place.variable->initializer : nullptr;
  const bool is_known = place.op == Op::Member || (place.op == Op::Swizzle && place.indices.size() == 1) ||
                        (place.op == Op::Index && !is_computed_place(place));
  const ExprPtr whole = is_known ? initial_value(*place.args[0]) : nullptr;
  if (!whole || whole->op != Op::Construct || whole->type->is_union) return nullptr;
  return part(whole, place.op == Op::Index ? place.args[1]->bits : place.indices[0]);
}

ExprPtr fold_constant_reads(const ExprPtr& e) {
  if (e->op == Op::AddressOf) return with_args(e, {map_address(e->args[0], fold_constant_reads)});
  if (!is_place(*e)) return simplify_node(map_args(e, fold_constant_reads));
  const ExprPtr place = map_address(e, fold_constant_reads);
  const ExprPtr value = place->op != Op::Variable ? initial_value(*place) : nullptr;
  return value && value->op == Op::Constant ? value : place;
}

ExprPtr simplify_node(const ExprPtr& e) {
  switch (e->op) {
    case Op::Constant:
    case Op::String:
    case Op::Variable:
    case Op::Construct:
    case Op::Builtin: return e;
    case Op::Index: return index(e->args[0], e->args[1]);
    case Op::Member:
    case Op::Swizzle:
      return e->args[0]->op == Op::Construct && e->indices.size() == 1 ? part(e->args[0], e->indices[0]) : e;
    case Op::AddressOf: return cast(e->type, address_of(e->args[0]));
    case Op::Cast: return simplify_cast(e);
    case Op::Bitcast: return e->args[0]->op == Op::Bitcast ? bitcast(e->type, e->args[0]->args[0]) : e;
    case Op::Select: {
      const auto known = int_value(e->args[0]);
      return known ? e->args[*known != 0 ? 1 : 2] : e;
    }
    case Op::Not: return negation(e->args[0]);
    case Op::Negate:
    case Op::Complement: {
      const Expr& operand = *e->args[0];
      if (operand.op != Op::Constant) return e;
      if (e->type->is_float()) return real_constant(e->type, -operand.real);
      return constant(e->type,
                      static_cast<int64_t>(~static_cast<uint64_t>(operand.bits) + (e->op == Op::Negate ? 1 : 0)));
    }
    default: return simplify_binary(e);
  }
}

bool is_label(const Stmt& stmt) { return stmt.kind == StmtKind::Label; }

void drop_unreachable(Block& block) {
  bool is_reached = true;
  for (size_t i = 0; i < block.size(); ++i) {
    if (!is_reached &&
        !std::any_of(block.begin() + i, block.end(), [](const Stmt& s) { return contains(s, is_label); })) {
      block.resize(i);
      return;
    }
    is_reached = !is_jump(block[i]);
  }
}

void simplify_if(Stmt stmt, Block& out) {
  const auto known = int_value(stmt.value);
  if (known && !contains(stmt, is_label)) return append(out, std::move(*known != 0 ? stmt.body : stmt.other));
  if (stmt.body.empty()) {
    if (stmt.other.empty()) return;
    std::swap(stmt.body, stmt.other);
    stmt.value = negation(stmt.value);
  }
  out.push_back(std::move(stmt));
}

void simplify_loop(Stmt stmt, Block& out) {
  const auto known = int_value(stmt.value);
  if (known == 0 && !contains(stmt, is_label)) return;
  // `do { ... } while (0)`
  const bool runs_once = known == 1 && stmt.other.size() == 1 && stmt.other[0].kind == StmtKind::Break &&
                         !jumps_out(stmt.body, StmtKind::Break) && !jumps_out(stmt.body, StmtKind::Continue);
  if (runs_once) return append(out, std::move(stmt.body));
  out.push_back(std::move(stmt));
}

}  // namespace

ExprPtr simplify(const ExprPtr& expr) {
  ExprPtr simple = rewrite(expr, simplify_node);
  const bool reads_constant =
      contains(simple, [](const Expr& e) { return e.variable != nullptr && e.variable->initializer; });
  return reads_constant ? fold_constant_reads(simple) : simple;
}

void simplify(Block& block) {
  expand(block, [](Stmt stmt, Block& out) {
    map_operands(stmt, [](const ExprPtr& expr) { return simplify(expr); });
    if (stmt.kind != StmtKind::Switch) drop_unreachable(stmt.body);
    drop_unreachable(stmt.other);
    if (stmt.kind == StmtKind::If) return simplify_if(std::move(stmt), out);
    if (stmt.kind == StmtKind::Loop) return simplify_loop(std::move(stmt), out);
    if (stmt.kind == StmtKind::Scope && stmt.name.empty()) return append(out, std::move(stmt.body));
    if (stmt.kind == StmtKind::Assign && stmt.target->op == Op::Variable && same(stmt.target, stmt.value)) return;
    out.push_back(std::move(stmt));
  });
  drop_unreachable(block);
}

}  // namespace kernport
