#include "rewriters/openmp/simd/lane_exprs.h"

#include <fmt/core.h>

#include <bit>

#include "translator/ir/walk.h"

namespace kernport::openmp {

using namespace ir;

namespace {

constexpr size_t kVectorBytes = 64;

ExprPtr number(int64_t value) { return constant(int_type(), value); }

/// `lane * stride`, in `type`. Shapes keeps strides small.
ExprPtr offset_of(const ExprPtr& lane, int64_t stride, TypePtr type) {
  return cast(type, without_wrap(binary(Op::Multiply, lane, number(stride))));
}

}  // namespace

LaneExprs::LaneExprs(Module& module, const Shapes& shapes)
    : origin{number(0), number(0), number(0)}, module_(module), shapes_(shapes), gang_(shapes.gang()) {}

Position LaneExprs::first() const { return {number(0), number(0)}; }

bool LaneExprs::is_spread(const Variable* source) const {
  return shapes_.of(source).per_row || shapes_.of(source).lanes == Lanes::Varying;
}

bool LaneExprs::has_lanes_innermost(const Variable* source) const {
  return source->is_private() && source->type->is_array() && !source->type->element->is_aggregate() &&
         !shapes_.registers().is_address_taken(source);
}

Variable* LaneExprs::add_storage(const Variable* source) {
  const Shape shape = shapes_.of(source);
  const bool is_innermost = has_lanes_innermost(source);
  TypePtr type = is_innermost ? source->type->element : source->type;
  const bool is_mask = type->is_bool() && !is_innermost && !shapes_.registers().is_address_taken(source) &&
                       (is_spread(source) || source->is_pinned);
  if (is_mask) type = int_type();
  if (shape.lanes == Lanes::Varying) type = array_type(type, gang_.lanes);
  if (shape.per_row) type = array_type(type, gang_.rows);
  if (is_innermost) type = array_type(type, source->type->count);
  Variable* storage = module_.copy_variable(*source);
  storage->type = type;
  storage->is_pinned = false;
  if (shape.lanes == Lanes::Varying) storage->alignment = std::max(source->alignment, kVectorBytes);
  return storage_[source] = storage;
}

void LaneExprs::set_scalar(const Variable* source, Variable* scalar) {
  scalars_.erase(source);
  if (scalar != nullptr) scalars_[source] = scalar;
}

ExprPtr LaneExprs::at_position(ExprPtr storage, const Shape& shape, const Position& at) const {
  if (shape.per_row) storage = index(storage, at.row);
  return shape.lanes == Lanes::Varying ? index(storage, at.lane) : storage;
}

ExprPtr LaneExprs::stored(const Variable* source, const Position& at) const {
  return at_position(ref(storage_.at(source)), shapes_.of(source), at);
}

ExprPtr LaneExprs::first_stored(const Variable* source, const Position& at) const {
  const ExprPtr storage = ref(storage_.at(source));
  return address_of(at_position(has_lanes_innermost(source) ? part(storage, 0) : storage, shapes_.of(source), at));
}

ExprPtr LaneExprs::encode(const ExprPtr& value, TypePtr stored) {
  if (value->type == stored) return value;
  return value->op == Op::Constant ? number(-value->bits) : without_wrap(unary(Op::Negate, cast(stored, value)));
}

ExprPtr LaneExprs::decode(const ExprPtr& stored, TypePtr type) {
  return stored->type == type ? stored : binary(Op::NotEqual, stored, number(0));
}

ExprPtr LaneExprs::read_variable(const ExprPtr& expr, const Position& at) const {
  ExprPtr kept = decode(place(expr, at), expr->type);
  const Shape shape = shapes_.of(expr->variable);
  if (shape.lanes != Lanes::Linear) return kept;
  if (expr->type->is_pointer()) {
    const int64_t elements = shape.stride / static_cast<int64_t>(expr->type->element->size);
    return address_of(index(kept, offset_of(at.lane, elements, int_type())));
  }
  const ExprPtr sum = binary(Op::Add, kept, offset_of(at.lane, shape.stride, expr->type));
  return shape.is_exact ? without_wrap(sum) : sum;
}

/// The value that `index` would have in the first lane if it did not wrap, which a valid index is never far from.
ExprPtr LaneExprs::wide_first_lane(const ExprPtr& index, const Position& at) const {
  const TypePtr wide = int_type(64);
  if (const auto side = gang_.narrow ? scaled_operand(*index) : std::nullopt) {
    const ExprPtr inner = wide_first_lane(index->args[*side], at);
    return index->op == Op::Cast ? inner : binary(index->op, inner, cast(wide, index->args[1 - *side]));
  }
  const ExprPtr first = value(index, {at.row, number(0)});
  const bool may_have_wrapped = index->type->bits() == 32 && !shapes_.of(index).is_exact;
  return cast(wide, may_have_wrapped ? cast(int_type(), first) : first);
}

ExprPtr LaneExprs::position(const ExprPtr& index, const Position& at) const {
  const Shape shape = shapes_.of_index(index);
  if (shape.lanes != Lanes::Linear) return value(index, at);
  return without_wrap(binary(Op::Add, wide_first_lane(index, at), offset_of(at.lane, shape.stride, int_type(64))));
}

ExprPtr LaneExprs::place(const ExprPtr& expr, const Position& at) const {
  if (expr->op == Op::Variable) {
    if (const auto scalar = scalars_.find(expr->variable); scalar != scalars_.end()) return ref(scalar->second);
    return storage_.contains(expr->variable) ? stored(expr->variable, at) : expr;
  }
  const ExprPtr& whole = expr->args[0];
  if (expr->op != Op::Index) return with_args(expr, {place(whole, at)});
  if (storage_.contains(whole->variable) && has_lanes_innermost(whole->variable)) {
    return at_position(index(ref(storage_.at(whole->variable)), value(expr->args[1], at)), shapes_.of(whole->variable),
                       at);
  }
  return index(whole->type->is_pointer() ? value(whole, at) : place(whole, at), position(expr->args[1], at));
}

ExprPtr LaneExprs::id(const Expr& query, const Position& at) const {
  const unsigned dimension = dimension_of(query);
  const bool is_global = query.name == "get_global_id";
  const TypePtr type = int_type(is_global && !gang_.narrow ? 64 : 32);
  ExprPtr result = cast(type, origin.at(dimension));
  const auto add = [&](const ExprPtr& more) { result = without_wrap(binary(Op::Add, result, cast(type, more))); };
  if (is_global) add(builtin(query.name, query.type, query.args));
  if (dimension == gang_.lane_dimension) add(at.lane);
  if (dimension == gang_.row_dimension && gang_.rows > 1) add(at.row);
  return cast(query.type, result);
}

ExprPtr LaneExprs::vote(const Expr& call, const Position& at) const {
  const Variable* mask = call.args[0]->variable;
  const Shape shape = shapes_.of(mask);
  const bool spans_rows = shape.per_row && call.name != kRowAny;
  const size_t count = (shape.differs_by_lane() ? gang_.lanes : 1) * (spans_rows ? gang_.rows : 1);
  if (count == 1) return value(call.args[0], at);
  const ExprPtr start = first_stored(mask, {spans_rows ? number(0) : at.row, number(0)});
  return builtin(fmt::format("{}<{}>", call.name == kGangAll ? "all_lanes" : "any_lane", count), bool_type(), {start});
}

ExprPtr LaneExprs::builtin_value(const ExprPtr& expr, const Position& at) const {
  const std::string_view name = expr->name;
  if (name == "get_global_id" || name == "get_local_id") return id(*expr, at);
  if (is_vote(*expr)) return vote(*expr, at);
  if (name == kFirstLane) return value(expr->args[0], {at.row, number(0)});
  if (name == kLastLane) return value(expr->args[0], {at.row, number(static_cast<int64_t>(gang_.lanes) - 1)});
  return map_args(expr, [&](const ExprPtr& arg) { return value(arg, at); });
}

ExprPtr LaneExprs::value(const ExprPtr& expr, const Position& at) const {
  if (expr->op == Op::Variable) return read_variable(expr, at);
  if (expr->op == Op::AddressOf) return cast(expr->type, address_of(place(expr->args[0], at)));
  if (expr->op == Op::Builtin) return builtin_value(expr, at);
  if (is_place(*expr)) return place(expr, at);
  ExprPtr result = map_args(expr, [&](const ExprPtr& arg) { return value(arg, at); });
  const bool divides = (expr->op == Op::Divide || expr->op == Op::Remainder) && expr->type->is_int();
  // Compilers divide by a constant with a wide multiplication, which vectors lack for 64 bits.
  const auto divisor = divides ? int_value(expr->args[1]) : std::nullopt;
  const bool is_left_to_compiler =
      divisor && (expr->type->bits() < 64 || std::has_single_bit(static_cast<uint64_t>(*divisor)));
  if (divides && at.is_vectorised && !is_left_to_compiler && shapes_.of(expr).differs_by_lane()) {
    return builtin(expr->op == Op::Divide ? "divide_in_lanes" : "modulo_in_lanes", expr->type, result->args);
  }
  return result;
}

}  // namespace kernport::openmp
