#include "rewriters/openmp/simd/isolate.h"

#include <utility>

#include "rewriters/openmp/simd/accesses.h"
#include "translator/analysis/access.h"
#include "translator/builtins/traits.h"

namespace kernport::openmp {

using namespace ir;

namespace {

bool is_costly(const ExprPtr& expr, const Shapes& shapes) {
  return expr->op == Op::Builtin && has_lanes_form(expr->name, expr->type) && shapes.of(expr).differs_by_lane();
}

class Isolator {
 public:
  Isolator(Module& module, const Function& kernel, const Gang& gang) : module_(module), shapes_(kernel, gang) {}

  void run(Block& block) {
    Block result;
    for (Stmt& stmt : block) {
      if (stmt.name != kOneLaneAtATime) {
        isolate_operands(stmt);
        Block before = std::exchange(before_, {});
        locate(before, stmt.location);
        run(stmt.body);
        run(stmt.other);
        if (stmt.kind == StmtKind::Loop) sink_loop_test(stmt, std::exchange(before, {}), stmt.value);
        if (!before.empty()) before.front().comment = std::exchange(stmt.comment, {});
        append(result, std::move(before));
      }
      result.push_back(std::move(stmt));
    }
    block = std::move(result);
  }

 private:
  void isolate_operands(Stmt& stmt) {
    const bool is_construct = !stmt.target && stmt.kind != StmtKind::Call;
    if (is_construct && !stmt.value) return;
    Shape level = is_construct ? Shape{} : shapes_.of_work(stmt);
    if (stmt.value) level = mix(level, shapes_.of(stmt.value));
    const bool is_isolated = stmt.kind == StmtKind::Declare && stmt.value &&
                             shapes_.registers().is_fixed(stmt.target->variable) &&
                             (is_costly(stmt.value, shapes_) || is_place(*stmt.value));
    const auto operand = [&](const ExprPtr& expr) { return rewrite(expr, level, false); };
    if (stmt.value) stmt.value = is_isolated ? below(stmt.value, level, false) : operand(stmt.value);
    for (ExprPtr& arg : stmt.args) arg = operand(arg);
    if (stmt.target) stmt.target = map_address(stmt.target, operand);
  }

  ExprPtr below(const ExprPtr& expr, const Shape& level, bool is_guarded) {
    const auto operand = [&](const ExprPtr& arg) { return rewrite(arg, level, is_guarded); };
    if (expr->op == Op::AddressOf) return with_args(expr, {map_address(expr->args[0], operand)});
    if (is_place(*expr)) return map_address(expr, operand);
    const bool guards = guards_operands(*expr);
    size_t position = 0;
    return map_args(expr,
                    [&](const ExprPtr& arg) { return rewrite(arg, level, is_guarded || (guards && position++ > 0)); });
  }

  /// `level` is the shape across which `expr` would be repeated where it stands.
  ExprPtr rewrite(const ExprPtr& expr, const Shape& level, bool is_guarded) {
    if (expr->op == Op::Constant || (expr->op == Op::Builtin && expr->name.starts_with("get_"))) return expr;
    if (expr->type->is_aggregate() || (is_guarded && may_fault(expr))) return below(expr, level, is_guarded);
    if (guards_operands(*expr) && level.differs_by_lane() && hides_slow_operation(*expr) &&
        shapes_.of(expr).differs_by_lane())
      return as_branch(expr, level);
    const bool is_load =
        is_place(*expr) && (is_computed_place(*expr) || place_qualifiers(*expr).space == AddressSpace::Local);
    if (!is_load && expr->op != Op::Builtin) return below(expr, level, is_guarded);
    const Shape own = shapes_.of(expr);
    const bool is_shared = (level.differs_by_lane() && !own.differs_by_lane()) || (level.per_row && !own.per_row);
    const bool stands_alone = is_load ? is_shared || (level.differs_by_lane() && is_narrow_gather(expr, shapes_)) ||
                                            (place_qualifiers(*expr).is_volatile && level.differs_in_gang())
                                      : is_costly(expr, shapes_);
    if (!stands_alone) return below(expr, level, is_guarded);
    const ExprPtr value = below(expr, own, false);
    const ExprPtr result = Builder(module_, before_).temporary(name_for(expr), expr->type, value);
    shapes_.define(result->variable, own);
    return result;
  }

  /// Whether a guarded operand has something that is far slower under a mask within a lane loop than by itself.
  bool hides_slow_operation(const Expr& expr) const {
    bool found = false;
    for (size_t i = 1; i < expr.args.size(); ++i) {
      for_each_read(expr.args[i], [&](const ExprPtr& place) {
        found |=
            is_narrow_gather(place, shapes_) || (is_computed_place(*place) && !shapes_.of(place).differs_by_lane());
      });
      visit(expr.args[i], [&](const ExprPtr& inner) { found |= is_costly(inner, shapes_) && may_fault(inner); });
    }
    return found;
  }

  ExprPtr as_branch(const ExprPtr& expr, const Shape& level) {
    const ExprPtr condition = rewrite(expr->args[0], level, false);
    const ExprPtr result = Builder(module_, before_)
                               .temporary("chosen", expr->type, expr->op == Op::Select ? zero(expr->type) : condition);
    shapes_.define(result->variable, mix(shapes_.of(expr), {}));
    Block first{assign(result, expr->args[1])};
    Block second = expr->op == Op::Select ? Block{assign(result, expr->args[2])} : Block{};
    Block outer = std::exchange(before_, {});
    run(first);
    run(second);
    before_ = std::move(outer);
    before_.push_back(if_then(expr->op == Op::Select ? condition
                              : expr->op == Op::And  ? result
                                                     : unary(Op::Not, result),
                              std::move(first), std::move(second)));
    return result;
  }

  static std::string name_for(const ExprPtr& expr) {
    if (expr->op == Op::Builtin) return std::string(expr->name) + "_result";
    const Access access = decompose(expr);
    const Variable* source = access.variable != nullptr ? access.variable : access.pointer->variable;
    return source != nullptr ? source->name + "_value" : "value";
  }

  Module& module_;
  Shapes shapes_;
  Block before_;
};

}  // namespace

bool is_lanes_call(const Stmt& stmt, const Shapes& shapes) {
  return stmt.kind == StmtKind::Declare && stmt.value && is_costly(stmt.value, shapes) &&
         shapes.registers().is_fixed(stmt.target->variable);
}

void isolate(Module& module, Function& kernel, const Gang& gang) { Isolator(module, kernel, gang).run(kernel.body); }

}  // namespace kernport::openmp
