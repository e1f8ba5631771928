#include "rewriters/openmp/simd/shapes.h"

#include <algorithm>
#include <cmath>

#include "kernport/abi.h"
#include "translator/analysis/access.h"

namespace kernport::openmp {

using namespace ir;

namespace {

/// The most that a Linear index may change across a gang. It is within the margin that kNarrow leaves.
constexpr long double kLongestSpan = 1 << 18;

long double lowest(TypePtr type) { return type->is_signed ? -std::ldexp(1.0L, type->bits() - 1) : 0; }
long double highest(TypePtr type) { return std::ldexp(1.0L, type->bits() - (type->is_signed ? 1 : 0)) - 1; }

/// The shape of a variable that holds either.
Shape join(const Shape& a, const Shape& b) {
  Shape joined = mix(a, b);
  if (a.lanes == Lanes::Linear && b.lanes == Lanes::Linear && a.stride == b.stride) {
    joined = {Lanes::Linear, a.stride, a.is_exact && b.is_exact, joined.per_row, joined.per_gang};
  }
  return joined;
}

Shape same_in_lanes(Shape shape) { return {.per_row = shape.per_row, .per_gang = shape.per_gang}; }

}  // namespace

Shape mix(const Shape& a, const Shape& b) {
  return {.lanes = a.differs_by_lane() || b.differs_by_lane() ? Lanes::Varying : Lanes::Uniform,
          .per_row = a.per_row || b.per_row,
          .per_gang = a.per_gang || b.per_gang};
}

unsigned dimension_of(const Expr& query) { return query.args[0]->bits; }

bool is_widening(const Expr& cast) {
  return cast.op == Op::Cast && cast.type->is_int() && cast.args[0]->type->is_int() &&
         cast.type->size > cast.args[0]->type->size;
}

std::optional<size_t> scaled_operand(const Expr& index) {
  if (index.type->bits() != 64) return std::nullopt;
  if (index.op == Op::Cast && index.args[0]->type->is_int() && index.args[0]->type->bits() >= 32) return 0;
  for (size_t side = 0; side < 2 && (index.op == Op::Add || index.op == Op::Multiply); ++side) {
    const int64_t other = int_value(index.args[1 - side]).value_or(0);
    if (other > 0 && other <= 64) return side;
  }
  return std::nullopt;
}

Shapes::Shapes(const Function& kernel, const Gang& gang) : gang_(gang), registers_(kernel) {
  const Liveness liveness(kernel, registers_);
  do {
    has_changed_ = false;
    walk(kernel.body, liveness);
  } while (has_changed_);
}

Shape Shapes::of(const Variable* variable) const {
  const auto found = variables_.find(variable);
  return found != variables_.end() ? found->second.shape : Shape{};
}

/// `shape`, which has no Varying part, with `stride`.
Shape Shapes::linear(Shape shape, long double stride) const {
  const bool is_short = std::abs(stride) * gang_.lanes <= kLongestSpan;
  shape.lanes = stride == 0 ? Lanes::Uniform : is_short ? Lanes::Linear : Lanes::Varying;
  shape.stride = is_short ? static_cast<int64_t>(stride) : 0;
  shape.is_exact |= shape.lanes != Lanes::Linear;
  return shape;
}

Shape Shapes::of_operands(const ExprPtr& expr) const {
  Shape shape;
  for (const ExprPtr& arg : expr->args) shape = mix(shape, of(arg));
  return shape;
}

Shape Shapes::of_index(const ExprPtr& index) const {
  const auto side = gang_.narrow ? scaled_operand(*index) : std::nullopt;
  if (side) {
    const Shape inner = of_index(index->args[*side]);
    if (inner.lanes != Lanes::Linear || index->op != Op::Multiply) return inner;
    return linear(inner, static_cast<long double>(inner.stride) * index->args[1 - *side]->bits);
  }
  const Shape shape = of(index);
  const bool is_safe = shape.is_exact || index->type->bits() == 64 || (gang_.narrow && index->type->bits() == 32);
  return is_safe ? shape : mix(shape, shape);
}

Shape Shapes::of_address(const ExprPtr& place) const {
  if (place->op == Op::Variable) return mix(of(place->variable), {});
  const ExprPtr& whole = place->args[0];
  const Shape base = whole->type->is_pointer() ? of(whole) : of_address(whole);
  if (place->op != Op::Index) return base;
  const Shape position = of_index(place->args[1]);
  if (base.lanes == Lanes::Varying || position.lanes == Lanes::Varying) return mix(base, position);
  return linear(mix(base, position), base.stride + static_cast<long double>(position.stride) * place->type->size);
}

Shape Shapes::of_indices(const ExprPtr& place) const {
  Shape shape;
  map_address(place, [&](const ExprPtr& operand) {
    shape = mix(shape, of(operand));
    return operand;
  });
  return shape;
}

Shape Shapes::of_read(const ExprPtr& place) const {
  const Variable* variable = place_root(*place).variable;
  return variable != nullptr && variable->is_private() ? mix(of(variable), of_indices(place))
                                                       : mix(of_address(place), {});
}

Shapes::Measure Shapes::measure_builtin(const ExprPtr& expr) const {
  const std::string_view name = expr->name;
  if (name == "get_local_id" || name == "get_global_id") {
    const unsigned dimension = dimension_of(*expr);
    const Shape shape{.per_row = dimension == gang_.row_dimension && gang_.rows > 1,
                      .per_gang = gang_.repeats(dimension)};
    const size_t end = name == "get_local_id" ? kMaxGroupSize : gang_.narrow ? kNarrow : size_t{1} << 62;
    return {linear(shape, dimension == gang_.lane_dimension ? 1 : 0), 0,
            static_cast<long double>(end + gang_.extent(dimension))};
  }
  if (name == "get_local_size" || name == "get_enqueued_local_size") return {{}, 1, kMaxGroupSize};
  const Shape operands = of_operands(expr);
  if (name == kGroupAny) return {};
  if (name == kGangAny || name == kGangAll) return {{.per_gang = operands.per_gang}};
  if (name == kRowAny || name == kFirstLane || name == kLastLane) return {same_in_lanes(operands)};
  return {operands};
}

Shapes::Measure Shapes::measure_cast(const ExprPtr& expr) const {
  Measure value = measure(expr->args[0]);
  const TypePtr from = expr->args[0]->type;
  if (from->is_pointer() && expr->type->is_pointer()) return value;
  if (!from->is_int() || !expr->type->is_int()) return {mix(value.shape, {})};
  if (is_widening(*expr) && !value.shape.is_exact) value.shape = mix(value.shape, {});
  return value;
}

Shapes::Measure Shapes::measure_arithmetic(const ExprPtr& expr) const {
  const Measure a = expr->op == Op::Negate ? Measure{{}, 0, 0} : measure(expr->args[0]);
  Measure b = measure(expr->args.back());
  Measure result{mix(a.shape, b.shape)};
  const bool is_scaling = expr->op == Op::Multiply || expr->op == Op::ShiftLeft;
  if (expr->op == Op::ShiftLeft) {
    if (b.low != b.high) return result;
    b.low = b.high = std::ldexp(1.0L, static_cast<int>(b.low));
  }
  long double stride = 0;
  if (is_scaling) {
    std::tie(result.low, result.high) = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    if (a.low != a.high && b.low != b.high) return result;
    stride = a.low == a.high ? a.low * b.shape.stride : b.low * a.shape.stride;
  } else {
    const bool adds = expr->op == Op::Add;
    result.low = adds ? a.low + b.low : a.low - b.high;
    result.high = adds ? a.high + b.high : a.high - b.low;
    stride = adds ? a.shape.stride + b.shape.stride : a.shape.stride - b.shape.stride;
  }
  if (a.shape.lanes == Lanes::Varying || b.shape.lanes == Lanes::Varying) return result;
  result.shape.is_exact = a.shape.is_exact && b.shape.is_exact;
  result.shape = linear(result.shape, stride);
  return result;
}

Shapes::Measure Shapes::measure_operation(const ExprPtr& expr) const {
  switch (expr->op) {
    case Op::Constant: {
      const auto value =
          expr->type->is_signed ? expr->bits : static_cast<long double>(static_cast<uint64_t>(expr->bits));
      return {{}, value, value};
    }
    case Op::Variable: {
      const auto found = variables_.find(expr->variable);
      return found != variables_.end() ? found->second : Measure{};
    }
    case Op::Index:
    case Op::Member:
    case Op::Swizzle: return {is_place(*expr) ? of_read(expr) : of_operands(expr)};
    case Op::AddressOf: return {of_address(expr->args[0])};
    case Op::Builtin: return measure_builtin(expr);
    case Op::Cast: return measure_cast(expr);
    case Op::Select: {
      const Shape condition = of(expr->args[0]);
      const Shape chosen = join(of(expr->args[1]), of(expr->args[2]));
      if (condition.differs_by_lane() || chosen.lanes != Lanes::Linear) return {mix(condition, chosen)};
      return {{Lanes::Linear, chosen.stride, chosen.is_exact, chosen.per_row || condition.per_row,
               chosen.per_gang || condition.per_gang}};
    }
    case Op::Negate:
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::ShiftLeft: return expr->type->is_int() ? measure_arithmetic(expr) : Measure{of_operands(expr)};
    default: return {of_operands(expr)};
  }
}

Shapes::Measure Shapes::measure(const ExprPtr& expr) const {
  Measure result = measure_operation(expr);
  const TypePtr type = expr->type;
  if (!type->is_int()) return result;
  const bool has_bounds = result.low <= result.high;
  const bool wraps = has_bounds && (result.low < lowest(type) || result.high > highest(type));
  if (wraps && result.shape.lanes == Lanes::Linear) {
    result.shape.is_exact = false;
    if (type->bits() < 32) result.shape = mix(result.shape, {});
  }
  return has_bounds && !wraps ? result : Measure{result.shape, lowest(type), highest(type)};
}

Shape Shapes::of_work(const Stmt& stmt) const {
  if (stmt.name == kOneLaneAtATime) return full();
  const Variable* variable = stmt.target ? place_root(*stmt.target).variable : nullptr;
  if (stmt.kind == StmtKind::Call) return is_run(stmt) ? of(variable) : stmt.name == "mem_fence" ? Shape{} : full();
  if (variable != nullptr && variable->is_private()) {
    // Only the first lane of a Linear value is kept.
    return of(variable).lanes == Lanes::Linear ? same_in_lanes(of(variable)) : of(variable);
  }
  Shape shape = mix(stmt.target ? of_address(stmt.target) : Shape{}, stmt.value ? of(stmt.value) : Shape{});
  for (const Stmt& inner : stmt.body) shape = mix(shape, of_work(inner));
  for (const Stmt& inner : stmt.other) shape = mix(shape, of_work(inner));
  return shape;
}

void Shapes::raise(const Variable* variable, Measure value) {
  const size_t element = variable->type->is_pointer() ? variable->type->element->size : 1;
  if (element == 0 || value.shape.stride % static_cast<int64_t>(element) != 0 || variable->type->is_aggregate()) {
    value.shape = mix(value.shape, {});
  }
  if (!registers_.is_fixed(variable)) value = {value.shape};
  const auto [entry, is_new] = variables_.try_emplace(variable, value);
  value.shape = join(entry->second.shape, value.shape);
  has_changed_ |= is_new || value.shape != entry->second.shape;
  entry->second = value;
}

/// Whether work-items that are held up by `frame` can read the present value of `variable` when they go on.
bool Shapes::is_awaited(const Variable* variable, size_t frame, const Liveness& liveness) const {
  const Stmt& construct = *frames_[frame].construct;
  if (construct.name == kExists) return false;
  if (!registers_.contains(variable) || construct.name == kOneLaneAtATime) return declared_depth_.at(variable) <= frame;
  // Both branches run only where a gang is divided, and then the first runs first.
  const bool runs_before_other = frames_[frame].is_first_branch && frames_[frame].shape.differs_in_gang();
  return runs_before_other ? liveness.is_live_into(construct, variable) : liveness.is_live_after(construct, variable);
}

void Shapes::note_write(const Stmt& stmt, const Liveness& liveness) {
  const Variable* variable = place_root(*stmt.target).variable;
  if (variable == nullptr || !variable->is_private()) return;
  if (stmt.kind == StmtKind::Declare) declared_depth_[variable] = frames_.size();
  if (stmt.name == kGroupWide) group_wide_.insert(variable);
  if (group_wide_.contains(variable)) return;

  Shape mask;
  bool is_awaited_in_gang = false;
  bool is_awaited_in_group = false;
  bool is_in_one_lane = false;
  for (size_t i = 0; i < frames_.size(); ++i) {
    const Shape& shape = frames_[i].shape;
    mask = mix(mask, shape);
    is_in_one_lane |= frames_[i].construct->name == kOneLaneAtATime;
    if (!shape.differs_in_group()) continue;
    is_awaited_in_group |= frames_[i].is_first_branch && frames_[i].construct->name != kExists &&
                           liveness.is_live_into(*frames_[i].construct, variable);
    if (!is_awaited(variable, i, liveness)) continue;
    is_awaited_in_group = true;
    is_awaited_in_gang |= shape.differs_in_gang();
  }

  const bool is_memory = !registers_.contains(variable) && !variable->is_pinned;
  if (registers_.is_address_taken(variable) || (is_memory && is_in_one_lane)) return raise(variable, {full()});
  if (stmt.kind == StmtKind::Declare && !stmt.value) return;
  Measure value = stmt.value ? measure(stmt.value) : Measure{full()};
  if (is_run(stmt)) value.shape = mix(of(stmt.args[0]), {.per_row = mask.per_row});
  if (stmt.target->op != Op::Variable) value.shape = mix(value.shape, of_indices(stmt.target));
  // What each gang keeps for itself between barriers is not shared, even if all gangs agree on it.
  value.shape.per_gang |= is_awaited_in_group || (!registers_.contains(variable) && !gang_.is_whole_group());
  const bool faults = (stmt.value && may_fault(stmt.value)) || is_computed_place(*stmt.target);
  if (is_awaited_in_gang) {
    value.shape = mix(value.shape, mask);
    preserving_.insert(&stmt);
  } else if (faults && mix(value.shape, of(variable)).differs_by_lane() && mask.differs_in_gang()) {
    value.shape = mix(value.shape, {.per_row = mask.per_row});  // each row reads under its own mask
  }
  raise(variable, value);
}

void Shapes::note_break() {
  Shape shape;
  auto frame = frames_.rbegin();
  for (; frame->construct->kind != StmtKind::Loop; ++frame) shape = mix(shape, frame->shape);
  Shape& trips = loops_[frame->construct];
  has_changed_ |= mix(trips, shape) != trips;
  trips = mix(trips, shape);
}

void Shapes::walk_loop(const Stmt& loop, const Liveness& liveness) {
  Shape& trips = loops_[&loop];
  trips = mix(trips, loop.name == kOneLaneAtATime ? full() : of(loop.value));
  frames_.push_back({&loop, false, trips});
  walk(loop.body, liveness);
  walk(loop.other, liveness);
  frames_.pop_back();
}

void Shapes::walk(const Block& block, const Liveness& liveness) {
  for (const Stmt& stmt : block) {
    if (stmt.target) {
      note_write(stmt, liveness);
    } else if (stmt.kind == StmtKind::Break) {
      note_break();
    } else if (stmt.kind == StmtKind::Loop) {
      walk_loop(stmt, liveness);
    } else if (stmt.kind == StmtKind::If) {
      frames_.push_back({&stmt, true, mix(of(stmt.value), {})});
      walk(stmt.body, liveness);
      frames_.back().is_first_branch = false;
      walk(stmt.other, liveness);
      frames_.pop_back();
    } else {
      walk(stmt.body, liveness);
    }
  }
}

}  // namespace kernport::openmp
