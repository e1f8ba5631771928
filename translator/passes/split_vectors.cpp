#include "translator/passes/split_vectors.h"

#include <algorithm>
#include <utility>

#include "translator/analysis/access.h"

namespace kernport {

using namespace ir;

namespace {

using Scalars = std::vector<ExprPtr>;

/// The integer that `count` neighbouring values make, the first in its lowest bits.
ExprPtr join_bits(const Scalars& values, size_t first, size_t count, TypePtr wide) {
  ExprPtr bits = constant(wide, 0);
  for (size_t i = 0; i < count && first + i < values.size(); ++i) {
    const unsigned width = values[first + i]->type->bits();
    const ExprPtr piece = cast(wide, bitcast(uint_type(width), values[first + i]));
    bits = binary(Op::BitOr, bits, binary(Op::ShiftLeft, piece, constant(wide, static_cast<int64_t>(i * width))));
  }
  return bits;
}

class Splitter {
 public:
  Splitter(Module& module, Block& before) : before_(module, before) {}

  /// `expr`, of any type, with no vector operation in it.
  ExprPtr whole(const ExprPtr& expr) {
    if (expr->type->is_vector()) return construct(expr->type, components(expr));
    if (expr->op == Op::AddressOf) return with_args(expr, {located(expr->args[0])});
    if (expr->op == Op::Bitcast && expr->args[0]->type->is_vector()) return reinterpret(expr)[0];
    if (expr->op == Op::Swizzle) return component(expr->args[0], expr->indices[0]);
    if (is_place(*expr)) return located(expr);
    if (expr->op == Op::Member || expr->op == Op::Index) return part_of_value(expr);
    const bool guards = guards_operands(*expr);
    size_t position = 0;
    return map_args(expr, [&](const ExprPtr& arg) {
      const Guard guard(*this, guards && position++ > 0);
      return whole(arg);
    });
  }

  void store(const ExprPtr& target, const ExprPtr& value) {
    Scalars values = components(value);
    const bool is_swizzled = target->op == Op::Swizzle;
    const ExprPtr vector = map_address(located(is_swizzled ? target->args[0] : target), [&](const ExprPtr& operand) {
      return operand->op == Op::Variable ? operand : shared("at", operand, true);
    });
    std::vector<unsigned> order = target->indices;
    if (!is_swizzled) order.clear();
    for (unsigned i = 0; !is_swizzled && i < values.size(); ++i) order.push_back(i);
    if (reads_what_is_stored(values, vector, order)) {
      for (ExprPtr& component : values) component = before_.snapshot("component", component);
    }
    for (size_t i = 0; i < order.size(); ++i) {
      if (order[i] < vector->type->count) before_.add(assign(part(vector, order[i]), values[i]));
    }
  }

  ExprPtr located(const ExprPtr& place) {
    if (place->op == Op::Index && place->args[0]->op == Op::Swizzle) {
      throw SourceError(location, "a subscript on a swizzle is not supported");
    }
    return map_address(place, [&](const ExprPtr& operand) { return whole(operand); });
  }

  Location location;

 private:
  /// Marks operands that are read only under a condition, from which nothing that may fault can move.
  class Guard {
   public:
    Guard(Splitter& splitter, bool applies) : flag_(splitter.is_guarded_), old_(flag_) { flag_ |= applies; }
    Guard(const Guard&) = delete;
    ~Guard() { flag_ = old_; }

   private:
    bool& flag_;
    bool old_;
  };

  /// A scalar that several components use, computed once where that is safe.
  ExprPtr shared(const char* name, const ExprPtr& value, bool always = false) {
    const bool is_cheap = value->op == Op::Constant || (is_place(*value) && !is_computed_place(*value) && !always) ||
                          (value->op == Op::Cast && value->args[0]->op == Op::Constant);
    if (is_cheap || (is_guarded_ && may_fault(value))) return value;
    return before_.snapshot(name, value);
  }

  /// A member or element of something that has no address, such as `(c ? a : b).x`.
  ExprPtr part_of_value(const ExprPtr& expr) {
    const ExprPtr& source = expr->args[0];
    std::vector<ExprPtr> args = expr->args;
    if (source->op == Op::Select) {
      const auto of = [&](const ExprPtr& arm) {
        args[0] = arm;
        return with_args(expr, args);
      };
      return whole(select(source->args[0], of(source->args[1]), of(source->args[2])));
    }
    if (expr->op == Op::Member && source->op == Op::Construct && !source->type->is_union)
      return whole(part(source, expr->indices[0]));
    const ExprPtr value = whole(source);
    if (is_guarded_ && may_fault(value)) {
      throw SourceError(location, "taking a part of this value is not supported under a condition; name it first");
    }
    args[0] = before_.snapshot("value", value);
    return whole(with_args(expr, args));
  }

  ExprPtr component(const ExprPtr& vector, unsigned position) {
    if (position >= vector->type->count) return zero(vector->type->element);  // `.hi` of three components
    return is_place(*vector) && vector->op != Op::Swizzle ? part(located(vector), position)
                                                          : components(vector)[position];
  }

  Scalars reinterpret(const ExprPtr& expr) {
    const ExprPtr& source = expr->args[0];
    Scalars from = source->type->is_vector() ? components(source) : Scalars{whole(source)};
    const TypePtr to = expr->type->scalar();
    const unsigned from_bits = source->type->scalar()->bits();
    if (from_bits > to->bits()) {
      for (ExprPtr& value : from) value = shared("bits", bitcast(uint_type(from_bits), value));
    }
    Scalars result(expr->type->width());
    for (size_t i = 0; i < result.size(); ++i) {
      const size_t first = i * to->bits() / from_bits;
      if (first >= from.size()) {
        result[i] = zero(to);
      } else if (from_bits == to->bits()) {
        result[i] = bitcast(to, from[i]);
      } else if (from_bits < to->bits()) {
        result[i] = bitcast(to, join_bits(from, first, to->bits() / from_bits, uint_type(to->bits())));
      } else {
        const ExprPtr distance = constant(from[first]->type, static_cast<int64_t>(i * to->bits() % from_bits));
        result[i] = bitcast(to, cast(uint_type(to->bits()), binary(Op::ShiftRight, from[first], distance)));
      }
    }
    return result;
  }

  Scalars components(const ExprPtr& expr) {
    const TypePtr type = expr->type->element;
    Scalars result(expr->type->count);
    if (expr->op == Op::Bitcast) return reinterpret(expr);
    if (expr->op == Op::Construct) {
      for (size_t i = 0; i < result.size(); ++i) result[i] = whole(part(expr, i));
    } else if (expr->op == Op::Swizzle) {
      Scalars source = components(expr->args[0]);
      source.push_back(zero(type));
      for (size_t i = 0; i < result.size(); ++i) {
        ExprPtr& picked = source[expr->indices[i]];
        if (std::ranges::count(expr->indices, expr->indices[i]) > 1) picked = shared("component", picked);
        result[i] = picked;
      }
    } else if (is_place(*expr)) {
      const ExprPtr place = map_address(located(expr), [&](const ExprPtr& operand) { return shared("at", operand); });
      for (size_t i = 0; i < result.size(); ++i) result[i] = part(place, i);
    } else if (expr->op == Op::Member || expr->op == Op::Index) {
      return part_of_value(expr)->args;
    } else {
      result = elementwise(expr);
    }
    return result;
  }

  Scalars elementwise(const ExprPtr& expr) {
    std::vector<Scalars> operands;
    for (const ExprPtr& arg : expr->args) {
      const Guard guard(*this, expr->op == Op::Select && !operands.empty());
      operands.push_back(arg->type->is_vector() ? components(arg)
                                                : Scalars(expr->type->count, shared("scalar", whole(arg))));
    }
    const TypePtr type = expr->type->element;
    Scalars result;
    for (size_t i = 0; i < expr->type->count; ++i) {
      Expr scalar = *expr;
      scalar.type = is_comparison(expr->op) ? bool_type() : type;
      for (size_t k = 0; k < operands.size(); ++k) scalar.args[k] = operands[k][i];
      const ExprPtr value =
          expr->op == Op::Cast ? cast(type, scalar.args[0]) : std::make_shared<const Expr>(std::move(scalar));
      result.push_back(is_comparison(expr->op) ? unary(Op::Negate, cast(type, value)) : value);
    }
    return result;
  }

  /// Whether storing the components in turn could change a value that is still to be read, as in `v = v.yx`.
  static bool reads_what_is_stored(const Scalars& values, const ExprPtr& vector, const std::vector<unsigned>& order) {
    const Variable* holder = place_root(*vector).variable;
    const AddressSpace space = place_qualifiers(*vector).space;
    bool found = false;
    for (size_t i = 1; i < values.size(); ++i) {
      for_each_read(values[i], [&](const ExprPtr& place) {
        const Variable* source = place_root(*place).variable;
        const AddressSpace source_space = place_qualifiers(*place).space;
        if (holder != nullptr && source != nullptr && holder != source) return;
        const bool in_private = space == AddressSpace::Private || source_space == AddressSpace::Private;
        const bool in_generic = space == AddressSpace::Generic || source_space == AddressSpace::Generic;
        if (in_private && !in_generic && space != source_space) return;
        found |= holder == nullptr || order[i] >= vector->type->count || !same(place, part(vector, order[i]));
      });
    }
    return found;
  }

  Builder before_;
  bool is_guarded_ = false;
};

}  // namespace

void split_vectors(Module& module, Function& function) {
  expand(function.body, [&](Stmt stmt, Block& out) {
    Block before;
    Splitter splitter(module, before);
    splitter.location = stmt.location;
    if (stmt.kind == StmtKind::Assign && (stmt.target->type->is_vector() || stmt.target->op == Op::Swizzle)) {
      const bool is_one = !stmt.target->type->is_vector();
      if (!is_one) splitter.store(stmt.target, stmt.value);
      if (!is_one || stmt.target->indices[0] >= stmt.target->args[0]->type->count)
        return append(out, std::move(before));
    }
    if (stmt.value) stmt.value = splitter.whole(stmt.value);
    for (ExprPtr& arg : stmt.args) arg = splitter.whole(arg);
    if (stmt.target) stmt.target = splitter.located(stmt.target);
    if (stmt.kind == StmtKind::Loop) sink_loop_test(stmt, std::exchange(before, {}), stmt.value);
    append(out, std::move(before));
    out.push_back(std::move(stmt));
  });
}

}  // namespace kernport
