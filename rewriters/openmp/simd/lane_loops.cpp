#include "rewriters/openmp/simd/lane_loops.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rewriters/openmp/scratch.h"
#include "rewriters/openmp/simd/lane_exprs.h"
#include "rewriters/openmp/simd/stages.h"
#include "translator/analysis/waiting.h"
#include "translator/ir/walk.h"

namespace kernport::openmp {

using namespace ir;

namespace {

/// A longer lane loop has parallel work enough without running several vectors at once.
constexpr size_t kLargestUnrolled = 1200;

ExprPtr number(size_t value) { return constant(int_type(), static_cast<int64_t>(value)); }

Stmt range_loop(Variable* counter, const ExprPtr& end, size_t step, std::string_view pragma, Block body) {
  Stmt scoped = counted_loop(counter, number(0), end, number(step), std::move(body));
  Stmt& loop = scoped.body[1];
  loop.name = intern(pragma);
  loop.other[0].value = without_wrap(loop.other[0].value);
  return scoped;
}

class Writer {
 public:
  Writer(Module& module, Version& version, const Shapes& shapes)
      : module_(module),
        version_(version),
        shapes_(shapes),
        gang_(shapes.gang()),
        exprs_(module, shapes),
        origins_(version.function, shapes.registers(), false),
        kept_(module, "gangs", "GangVariables"),
        gang_number_(module.new_variable("gang", int_type())) {
    visit_exprs(version.function.body, [&](const ExprPtr& expr) { ++mentions_[expr->variable]; });
  }

  void run() {
    is_in_gang_ = gang_.is_whole_group();
    Block body = write(version_.function.body);
    version_.function.body = std::move(body);
    ExprPtr gangs = size_constant(1);
    for (unsigned d = 0; d < 3; ++d) {
      const ExprPtr size = gang_.group[d] != 0 ? size_constant(gang_.group[d]) : query("get_enqueued_local_size", d);
      const ExprPtr along =
          binary(Op::Divide, binary(Op::Add, size, size_constant(gang_.extent(d) - 1)), size_constant(gang_.extent(d)));
      gangs = binary(Op::Multiply, gangs, along);
    }
    kept_.reserve(gangs, version_);
  }

 private:
  using Statements = std::vector<const Stmt*>;
  using Counts = std::unordered_map<const Variable*, size_t>;

  Block write(const Block& block) {
    Block out;
    Stages stages(shapes_, origins_);
    const auto flush = [&] { write_stages(stages.take(), out); };
    for (const Stmt& stmt : block) {
      if (stmt.kind == StmtKind::Declare && !stmt.value) {
        declare_storage(stmt, out);
      } else if (stands_alone(stmt)) {
        flush();
        Block written;
        write_alone(stmt, written);
        if (!written.empty()) written.front().comment.insert(0, stmt.comment);
        append(out, std::move(written));
      } else if (!stages.add(stmt)) {
        flush();
        stages.add(stmt);
      }
    }
    flush();
    return out;
  }

  bool stands_alone(const Stmt& stmt) const {
    if (stmt.kind == StmtKind::Call)
      return is_barrier(stmt) || is_sub_group_call(stmt) || is_run(stmt) || stmt.name == "mem_fence" ||
             stmt.name.starts_with(kCombined);
    if (stmt.target) return stmt.name == kLanesCall;
    return stmt.name != kOneLaneAtATime && !(stmt.kind == StmtKind::If && shapes_.of(stmt.value).differs_in_gang());
  }

  void declare_storage(const Stmt& declaration, Block& out) {
    const Variable* source = declaration.target->variable;
    if (!source->is_private()) return out.push_back(declaration);
    Variable* storage = exprs_.add_storage(source);
    if (!is_in_gang_ && shapes_.of(source).differs_in_group()) {
      kept_names_.emplace_back(source, kept_.alias(storage, ref(gang_number_)));
      return;
    }
    const bool needs_zeros = !declaration.value && shapes_.registers().contains(source) && storage->type->is_array();
    out.push_back(declare(storage, needs_zeros ? zero(storage->type) : nullptr));
  }

  void write_alone(const Stmt& stmt, Block& out) {
    if (is_barrier(stmt)) return;
    if (is_sub_group_call(stmt)) return write_sub_group_call(stmt, out);
    if (is_run(stmt)) return write_run(stmt, out);
    if (stmt.name.starts_with(kCombined)) return write_combined_atomic(stmt, out);
    if (stmt.target) return write_lanes_call(stmt, out);
    if (stmt.name == kEachGang) return write_gangs(stmt, out);
    if (stmt.kind == StmtKind::Call) return out.push_back(lower(stmt, exprs_.first()));
    const bool was_general = std::exchange(is_general_, is_general_ || (stmt.name == kGeneral && loop_depth_ == 0));
    loop_depth_ += stmt.kind == StmtKind::Loop && is_in_gang_ ? 1 : 0;
    out.push_back({.kind = stmt.kind,
                   .value = stmt.value ? exprs_.value(stmt.value, exprs_.first()) : nullptr,
                   .body = write(stmt.body),
                   .other = write(stmt.other)});
    loop_depth_ -= stmt.kind == StmtKind::Loop && is_in_gang_ ? 1 : 0;
    is_general_ = was_general;
  }

  void write_gangs(const Stmt& region, Block& out) {
    std::array<Variable*, 3> counters{};
    for (unsigned d = 0; d < 3; ++d) {
      if (gang_.repeats(d))
        exprs_.origin.at(d) = ref(counters.at(d) = module_.new_variable(fmt::format("gang_{}", "xyz"[d]), int_type()));
    }
    std::unordered_set<const Variable*> used;
    visit_exprs(region, [&](const ExprPtr& expr) { used.insert(expr->variable); });
    Block body;
    for (const auto& [source, name] : kept_names_) {
      if (used.contains(source)) body.push_back(name);
    }
    const bool counts_gangs = !body.empty();
    is_in_gang_ = true;
    append(body, write(region.body));
    is_in_gang_ = false;
    if (counts_gangs)
      body.push_back(assign(ref(gang_number_), without_wrap(binary(Op::Add, ref(gang_number_), number(1)))));
    for (unsigned d = 0; d < 3; ++d) {
      if (counters.at(d) == nullptr) continue;
      const ExprPtr size =
          gang_.groups_are_full ? number(gang_.group[d]) : cast(int_type(), query("get_local_size", d));
      body = {range_loop(counters.at(d), size, gang_.extent(d), "#pragma GCC unroll 1", std::move(body))};
    }
    if (counts_gangs) body.insert(body.begin(), declare(gang_number_, number(0)));
    out.push_back(scope(std::move(body), counts_gangs ? kEachGang : ""));
  }

  size_t width_of(const Variable* variable) const {
    return gang_.lanes * (shapes_.of(variable).per_row ? gang_.rows : 1);
  }

  void write_lanes_call(const Stmt& stmt, Block& out) {
    const Variable* result = stmt.target->variable;
    declare_storage(stmt, out);
    std::vector<ExprPtr> arguments{exprs_.first_stored(result, exprs_.first())};
    for (const ExprPtr& arg : stmt.value->args) arguments.push_back(exprs_.first_stored(arg->variable, exprs_.first()));
    out.push_back(call_builtin(fmt::format("{}_lanes<{}>", stmt.value->name, width_of(result)), std::move(arguments)));
  }

  void write_run(const Stmt& stmt, Block& out) {
    const Variable* tile = stmt.target->variable;
    if (const int64_t stride = shapes_.of(stmt.args[0]).stride; stride != 0) {
      const std::string name = fmt::format("{}<{}, {}>", stmt.name == kLoadRun ? "load_strided" : "store_strided",
                                           gang_.lanes, stride / tile->type->size);
      for (size_t row = 0; row < width_of(tile) / gang_.lanes; ++row) {
        const Position at{number(row), number(0)};
        out.push_back(call_builtin(name, {exprs_.first_stored(tile, at), exprs_.value(stmt.args[0], at)}));
      }
      return;
    }
    out.push_back(call_builtin(
        fmt::format("{}<{}, {}>", stmt.name, width_of(tile), tile->type->count),
        {exprs_.first_stored(tile, exprs_.first()), exprs_.first_stored(stmt.args[0]->variable, exprs_.first())}));
  }

  void write_combined_atomic(const Stmt& stmt, Block& out) {
    const auto array = [&](const ExprPtr& variable, TypePtr element) {
      return variable ? exprs_.first_stored(variable->variable, exprs_.first()) : zero(pointer_type(element, {}));
    };
    const ExprPtr& operands = stmt.args[1];
    const std::string name = fmt::format("combine_atomics<{}, decltype(kp::{})>", width_of(operands->variable),
                                         stmt.name.substr(kCombined.size()));
    out.push_back(call_builtin(name, {exprs_.value(stmt.args[0], exprs_.first()), array(stmt.target, operands->type),
                                      array(operands, operands->type), array(stmt.value, int_type())}));
  }

  void write_sub_group_call(const Stmt& stmt, Block& out) {
    for (size_t lane = 0; stmt.target && lane < gang_.lanes * gang_.rows; lane += kSubGroupSize) {
      const Position at{number(lane / gang_.lanes), number(lane % gang_.lanes)};
      const ExprPtr active = stmt.value
                                 ? builtin("lane_bits", uint_type(), {exprs_.first_stored(stmt.value->variable, at)})
                                 : constant(uint_type(), -1);
      std::vector<ExprPtr> arguments{exprs_.first_stored(stmt.target->variable, at), active};
      for (const ExprPtr& arg : stmt.args) arguments.push_back(exprs_.first_stored(arg->variable, at));
      out.push_back(call_builtin(stmt.name, std::move(arguments)));
    }
  }

  /// `source` for one position. The variables that it declares have their places already, unless they are nested.
  Stmt lower(const Stmt& source, const Position& at) {
    Stmt stmt{.kind = source.kind,
              .name = source.kind == StmtKind::Call ? source.name : "",
              .location = source.location,
              .comment = source.comment};
    const Variable* variable = source.target ? source.target->variable : nullptr;
    const bool is_first_lane =
        variable != nullptr && variable->is_private() && shapes_.of(variable).lanes != Lanes::Varying;
    if (source.value) stmt.value = exprs_.value(source.value, is_first_lane ? Position{at.row, number(0)} : at);
    for (const ExprPtr& arg : source.args) stmt.args.push_back(exprs_.value(arg, at));
    if (source.target) {
      stmt.target = exprs_.place(source.target, at);
      if (stmt.value) stmt.value = LaneExprs::encode(stmt.value, stmt.target->type);
      if (stmt.kind == StmtKind::Declare && !declared_in_place_.contains(variable)) {
        if (!stmt.value) return scope({});
        stmt.kind = StmtKind::Assign;
      }
    }
    for (const Stmt& inner : source.body) stmt.body.push_back(lower(inner, at));
    for (const Stmt& inner : source.other) stmt.other.push_back(lower(inner, at));
    return stmt;
  }

  static Counts count_mentions(std::initializer_list<const Statements*> lists) {
    Counts counts;
    for (const Statements* list : lists) {
      for (const Stmt* stmt : *list) {
        visit_exprs(*stmt, [&](const ExprPtr& expr) {
          // A vote reads the whole array.
          if (is_vote(*expr)) --counts[expr->args[0]->variable];
          ++counts[expr->variable];
        });
      }
    }
    return counts;
  }

  /// Decides where the variables that `statements` declare live. One that only `users` mention is a plain scalar.
  void place_variables(const Statements& statements, const Counts& users, Block& out) {
    for (const Stmt* top : statements) {
      visit(*top, [&](const Stmt& stmt) {
        if (stmt.kind != StmtKind::Declare) return;
        Variable* variable = stmt.target->variable;
        const bool is_scalar = shapes_.registers().contains(variable) &&
                               (!exprs_.is_spread(variable) || &stmt != top ||
                                (users.contains(variable) && users.at(variable) == mentions_[variable]));
        if (!is_scalar) return declare_storage(stmt, out);
        declared_in_place_.insert(variable);
      });
    }
  }

  /// A lane array that is read or assigned under a condition is copied to a scalar and back. Compilers keep the array
  /// in vector registers only if every access to it is unconditional.
  std::vector<const Variable*> conditional_arrays(const Statements& statements) const {
    std::vector<const Variable*> found;
    const auto note = [&](const ExprPtr& expr) {
      const Variable* variable = expr->variable;
      const bool is_array = variable != nullptr && (shapes_.registers().contains(variable) || variable->is_pinned) &&
                            exprs_.is_spread(variable) && !declared_in_place_.contains(variable);
      if (is_array && std::ranges::count(found, variable) == 0) found.push_back(variable);
    };
    for (const Stmt* stmt : statements) {
      visit_exprs(stmt->body, note);
      visit_exprs(stmt->other, note);
      if (stmt->kind == StmtKind::Loop) visit(stmt->value, note);
      visit_exprs(*stmt, [&](const ExprPtr& expr) {
        const bool guards = guards_operands(*expr);
        for (size_t i = 1; guards && i < expr->args.size(); ++i) visit(expr->args[i], note);
      });
    }
    return found;
  }

  Stmt lane_loop(const Statements& statements, const ExprPtr& row, bool is_ordered) {
    Variable* lane = module_.new_variable("lane", int_type());
    const Position at{row, ref(lane), !is_ordered};
    std::unordered_set<const Variable*> written;
    std::unordered_set<const Variable*> declared;
    size_t nodes = 0;
    for (const Stmt* stmt : statements) {
      written.merge(written_variables(*stmt));
      if (stmt->kind == StmtKind::Declare) declared.insert(stmt->target->variable);
      nodes += node_count(*stmt);
    }
    Block body;
    Block write_back;
    const std::vector<const Variable*> copied = conditional_arrays(statements);
    for (const Variable* variable : copied) {
      Variable* scalar = module_.new_variable("own_" + variable->name, variable->type);
      const ExprPtr stored = exprs_.stored(variable, at);
      body.push_back(
          declare(scalar, declared.contains(variable) ? nullptr : LaneExprs::decode(stored, variable->type)));
      if (written.contains(variable))
        write_back.push_back(assign(stored, LaneExprs::encode(ref(scalar), stored->type)));
      exprs_.set_scalar(variable, scalar);
    }
    for (const Stmt* stmt : statements) body.push_back(lower(*stmt, at));
    for (const Variable* variable : copied) exprs_.set_scalar(variable, nullptr);
    append(body, std::move(write_back));
    const bool is_wide = nodes * gang_.lanes / 16 <= kLargestUnrolled;
    const std::string hint =
        fmt::format("KERNPORT_LANES_AT_ONCE({})", is_wide ? gang_.lanes : std::min<size_t>(gang_.lanes, 16));
    const std::string pragma = is_ordered ? "#pragma GCC unroll 2" : "#pragma omp simd\n" + hint;
    return range_loop(lane, number(gang_.lanes), 1, pragma, std::move(body));
  }

  void write_stages(const Stages::Pending& pending, Block& out) {
    place_variables(pending.once, {}, out);
    for (const Stmt* stmt : pending.once) out.push_back(lower(*stmt, exprs_.first()));

    place_variables(pending.each_lane, count_mentions({&pending.each_lane}), out);
    if (!pending.each_lane.empty())
      out.push_back(lane_loop(pending.each_lane, number(0), pending.is_ordered && gang_.rows == 1));

    if (pending.each_row.empty() && pending.each_item.empty()) return;
    place_variables(pending.each_row, count_mentions({&pending.each_row, &pending.each_item}), out);
    place_variables(pending.each_item, count_mentions({&pending.each_item}), out);
    Variable* row = module_.new_variable("gang_row", int_type());
    Block body;
    for (const Stmt* stmt : pending.each_row) body.push_back(lower(*stmt, {ref(row), number(0)}));
    if (!pending.each_item.empty()) body.push_back(lane_loop(pending.each_item, ref(row), pending.is_ordered));
    const size_t unrolled = is_general_ || pending.is_ordered ? 1 : gang_.rows;
    out.push_back(
        range_loop(row, number(gang_.rows), 1, fmt::format("#pragma GCC unroll {}", unrolled), std::move(body)));
  }

  Module& module_;
  Version& version_;
  const Shapes& shapes_;
  const Gang& gang_;
  LaneExprs exprs_;
  Origins origins_;
  ScratchRecord kept_;
  Variable* gang_number_;
  std::vector<std::pair<const Variable*, Stmt>> kept_names_;
  Counts mentions_;
  std::unordered_set<const Variable*> declared_in_place_;
  bool is_in_gang_ = false;
  bool is_general_ = false;
  size_t loop_depth_ = 0;
};

}  // namespace

void write_lane_loops(Module& module, Version& version, const Shapes& shapes) { Writer(module, version, shapes).run(); }

}  // namespace kernport::openmp
