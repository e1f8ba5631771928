#include "rewriters/openmp/simd/speculate.h"

#include <algorithm>

#include "translator/analysis/access.h"
#include "translator/passes/simplify.h"

namespace kernport::openmp {

using namespace ir;

namespace {

constexpr size_t kLargestResolved = 120;
constexpr size_t kMostProofs = 32;

/// What an operation comes to in a row whose lanes all pass `holds`.
struct Guess {
  ExprPtr holds;
  std::function<ExprPtr(const std::vector<ExprPtr>&)> value;  // of its operands
};

Guess operand_if(ExprPtr holds, size_t position) {
  return {std::move(holds), [position](const std::vector<ExprPtr>& args) { return args[position]; }};
}

/// The operations that split a run of integers into blocks: within one block they only shift it, or are constant.
std::optional<Guess> guess_within_block(const ExprPtr& expr, const Gang& gang) {
  const Op op = expr->op;
  const TypePtr type = expr->type;
  const ExprPtr& x = expr->args[0];
  const ExprPtr& y = expr->args[1];
  const ExprPtr one = constant(type, 1);
  const ExprPtr first = across(kFirstLane, x);
  ExprPtr block = y;
  if (op == Op::BitAnd) block = binary(Op::Add, y, one);
  if (op == Op::ShiftRight) block = binary(Op::ShiftLeft, one, y);
  if (op == Op::BitXor) block = binary(Op::BitAnd, y, unary(Op::Negate, y));  // its lowest bit
  const auto known = int_value(simplify(block));
  if (known && *known < static_cast<int64_t>(gang.lanes)) return std::nullopt;

  const bool divides = op == Op::Divide || op == Op::Remainder;
  const ExprPtr offset =
      divides ? binary(Op::Remainder, first, y) : binary(Op::BitAnd, first, binary(Op::Subtract, block, one));
  const ExprPtr lanes = constant(type, static_cast<int64_t>(gang.lanes));
  ExprPtr holds = binary(Op::And, binary(Op::GreaterEqual, block, lanes),
                         binary(Op::LessEqual, offset, binary(Op::Subtract, block, lanes)));
  holds = binary(Op::And, holds, binary(Op::GreaterEqual, x, zero(type)));
  if (op == Op::BitAnd) holds = binary(Op::And, holds, binary(Op::Equal, binary(Op::BitAnd, y, block), zero(type)));
  return Guess{holds, [op](const std::vector<ExprPtr>& args) {
                 const ExprPtr start = across(kFirstLane, args[0]);
                 ExprPtr at_start = binary(op, start, args[1]);
                 if (op == Op::Divide || op == Op::ShiftRight) return at_start;
                 return binary(Op::Add, at_start, binary(Op::Subtract, args[0], start));
               }};
}

std::optional<Guess> guess(const ExprPtr& expr, const Shapes& shapes) {
  if (!expr->type->is_int() || expr->type->bits() < 32 || shapes.of(expr).lanes != Lanes::Varying) return std::nullopt;
  const std::vector<ExprPtr>& args = expr->args;
  const auto is_linear = [&](size_t i) { return shapes.of(args[i]).lanes == Lanes::Linear; };
  const auto is_uniform = [&](size_t i) { return !shapes.of(args[i]).differs_by_lane(); };
  if (is_builtin(*expr, "clamp") && is_linear(0) && is_uniform(1) && is_uniform(2)) {
    return operand_if(
        binary(Op::And, binary(Op::GreaterEqual, args[0], args[1]), binary(Op::LessEqual, args[0], args[2])), 0);
  }
  for (size_t side = 0; side < 2 && (is_builtin(*expr, "min") || is_builtin(*expr, "max")); ++side) {
    const Op order = expr->name == "min" ? Op::LessEqual : Op::GreaterEqual;
    if (is_linear(side) && is_uniform(1 - side)) return operand_if(binary(order, args[side], args[1 - side]), side);
  }
  if (expr->op == Op::Select && (is_linear(1) || is_linear(2))) {
    // An edge is handled by a constant, or by the longer expression, as in `x < 0 ? x + w : x`.
    const bool first_is_likelier =
        args[0]->op == Op::NotEqual || (args[0]->op != Op::Equal && node_count(args[1]) <= node_count(args[2]));
    const bool takes_first = is_linear(1) && (!is_linear(2) || first_is_likelier);
    return operand_if(takes_first ? args[0] : simplify(unary(Op::Not, args[0])), takes_first ? 1 : 2);
  }
  if (is_widening(*expr) && is_linear(0)) {
    const ExprPtr first = across(kFirstLane, args[0]);
    const ExprPtr holds =
        binary(shapes.of(args[0]).stride > 0 ? Op::Less : Op::Greater, first, across(kLastLane, args[0]));
    const int64_t stride = shapes.of(args[0]).stride;
    const ExprPtr id = builtin("get_local_id", uint_type(64), {constant(uint_type(), shapes.gang().lane_dimension)});
    const ExprPtr lane = cast(expr->type, binary(Op::Subtract, id, across(kFirstLane, id)));
    return Guess{holds, [=](const std::vector<ExprPtr>& operands) {
                   const ExprPtr step = binary(Op::Multiply, lane, constant(lane->type, stride));
                   return binary(Op::Add, cast(lane->type, across(kFirstLane, operands[0])), step);
                 }};
  }
  for (size_t side = 0; side < 2 && expr->op == Op::BitOr; ++side) {
    if (!is_linear(side) || !is_uniform(1 - side)) continue;
    // Below the lowest bit of the other operand it only adds.
    const TypePtr bits = uint_type(expr->type->bits());
    const ExprPtr other = cast(bits, args[1 - side]);
    const ExprPtr below =
        binary(Op::BitAnd, binary(Op::Subtract, other, constant(bits, 1)), unary(Op::Complement, other));
    return Guess{binary(Op::LessEqual, cast(bits, args[side]), below),
                 [](const std::vector<ExprPtr>& operands) { return binary(Op::Add, operands[0], operands[1]); }};
  }
  const bool has_blocks = expr->op == Op::Divide || expr->op == Op::Remainder || expr->op == Op::BitAnd ||
                          expr->op == Op::BitXor || expr->op == Op::ShiftRight;
  if (has_blocks && shapes.of(args[0]).stride == 1 && is_uniform(1)) return guess_within_block(expr, shapes.gang());
  return std::nullopt;
}

/// The registers that an address is computed from, other than through a load.
std::unordered_set<const Variable*> index_variables(const Function& kernel) {
  std::unordered_map<const Variable*, std::vector<ExprPtr>> values;
  std::vector<ExprPtr> pending;
  visit(kernel.body, [&](const Stmt& stmt) {
    if (stmt.target && stmt.value) values[stmt.target->variable].push_back(stmt.value);
  });
  visit_exprs(kernel.body, [&](const ExprPtr& expr) {
    if (expr->op == Op::Index && place_qualifiers(*expr).space != AddressSpace::Private)
      pending.push_back(expr->args[1]);
  });
  std::unordered_set<const Variable*> found;
  while (!pending.empty()) {
    const ExprPtr expr = std::move(pending.back());
    pending.pop_back();
    if (expr->op == Op::Index || !expr->type->is_int()) continue;
    const bool is_new = expr->variable != nullptr && found.insert(expr->variable).second;
    const std::vector<ExprPtr>& next = is_new ? values[expr->variable] : expr->args;
    pending.insert(pending.end(), next.begin(), next.end());
  }
  return found;
}

/// Rewrites some statements on the guesses that can be tested before the first of them.
class Guesser {
 public:
  Guesser(const Shapes& shapes, const std::unordered_set<const Variable*>& indices, const Block& range)
      : shapes_(shapes), indices_(indices) {
    for (const Stmt& stmt : range) written_.merge(written_variables(stmt));
  }

  void rewrite(Stmt& stmt) {
    if (stmt.name == kGeneral || stmt.name == kOneLaneAtATime) return;
    const Variable* variable = stmt.target ? stmt.target->variable : nullptr;
    if (stmt.value) {
      const Forms forms = rewrite(stmt.value, indices_.contains(variable));
      stmt.value = forms.here;
      const bool is_known = forms.at_start && shapes_.registers().is_fixed(variable);
      if (is_known) resolved_[variable] = forms.at_start;
    }
    for (ExprPtr& arg : stmt.args) arg = rewrite(arg, false).here;
    if (stmt.target && variable == nullptr) stmt.target = rewrite(stmt.target, false).here;
    for (Stmt& inner : stmt.body) rewrite(inner);
    for (Stmt& inner : stmt.other) rewrite(inner);
  }

  std::vector<ExprPtr> proofs;

 private:
  struct Forms {
    ExprPtr here;
    ExprPtr at_start;  // the same value, from what is known before the first statement, or null
  };

  Forms rewrite(const ExprPtr& expr, bool is_index) {
    if (expr->op == Op::Variable) {
      if (resolved_.contains(expr->variable)) return {expr, resolved_[expr->variable]};
      return {expr, shapes_.registers().of(expr) != nullptr && !written_.contains(expr->variable) ? expr : nullptr};
    }
    std::vector<ExprPtr> here;
    std::vector<ExprPtr> at_start;
    for (const ExprPtr& arg : expr->args) {
      const bool is_position = expr->op == Op::Index && !here.empty();
      const bool is_gathered = is_position && place_qualifiers(*expr).space != AddressSpace::Private &&
                               shapes_.of_index(arg).lanes == Lanes::Varying;
      Forms forms = rewrite(arg, expr->op == Op::Index ? is_gathered : is_index && expr->type->is_int());
      here.push_back(std::move(forms.here));
      at_start.push_back(std::move(forms.at_start));
    }
    if (is_place(*expr) || std::ranges::count(at_start, nullptr) != 0) return {with_args(expr, here), nullptr};
    const ExprPtr resolved = with_args(expr, at_start);
    if (node_count(resolved) > kLargestResolved) return {with_args(expr, here), nullptr};
    const auto found = is_index && proofs.size() < kMostProofs ? guess(resolved, shapes_) : std::nullopt;
    const ExprPtr proof = found ? proof_for_row(found->holds, shapes_) : nullptr;
    if (!proof) return {with_args(expr, here), resolved};
    if (std::ranges::none_of(proofs, [&](const ExprPtr& known) { return same(known, proof); })) proofs.push_back(proof);
    return {found->value(here), found->value(at_start)};
  }

  const Shapes& shapes_;
  const std::unordered_set<const Variable*>& indices_;
  std::unordered_set<const Variable*> written_;
  Substitution resolved_;
};

class Speculator {
 public:
  Speculator(Module& module, const Function& kernel, const Gang& gang, Budget& budget)
      : module_(module), shapes_(kernel, gang), indices_(index_variables(kernel)), budget_(budget) {}

  void run(Block& block, bool is_in_gang) {
    for (size_t i = 0; i < block.size(); ++i) {
      if (is_in_gang && starts_a_guess(block[i]) && version_from(block, i)) return;
      if (block[i].name == kGeneral || block[i].name == kOneLaneAtATime) continue;
      run(block[i].body, is_in_gang || block[i].name == kEachGang);
      run(block[i].other, is_in_gang);
    }
  }

  bool has_changed = false;

 private:
  bool starts_a_guess(const Stmt& stmt) const {
    Stmt head{.kind = stmt.kind, .target = stmt.target, .value = stmt.value, .args = stmt.args};
    Guesser guesser(shapes_, indices_, {});
    if (stmt.kind != StmtKind::Loop) guesser.rewrite(head);
    return !guesser.proofs.empty();
  }

  bool version_from(Block& block, size_t first) {
    size_t nodes = 0;
    for (size_t i = first; i < block.size() && budget_.has(nodes); ++i) nodes += node_count(block[i]);
    if (!budget_.has(nodes)) return false;
    Block fast(block.begin() + first, block.end());
    Guesser guesser(shapes_, indices_, fast);
    for (Stmt& stmt : fast) guesser.rewrite(stmt);
    if (guesser.proofs.empty() || !budget_.spend(node_count(fast))) return false;
    ExprPtr proof = boolean(true);
    for (const ExprPtr& part : guesser.proofs) proof = binary(Op::And, proof, part);
    Block general{scope(clone(Block(block.begin() + first, block.end()), module_), kGeneral)};
    Block versions;
    const ExprPtr holds = in_every_row(proof, shapes_, Builder(module_, versions));
    versions.push_back(if_then(holds, std::move(fast), std::move(general)));
    locate(versions, block[first].location);
    block.resize(first);
    append(block, std::move(versions));
    has_changed = true;
    return true;
  }

  Module& module_;
  Shapes shapes_;
  std::unordered_set<const Variable*> indices_;
  Budget& budget_;
};

}  // namespace

bool speculate_indices(Module& module, Function& kernel, const Gang& gang, Budget& budget) {
  Speculator speculator(module, kernel, gang, budget);
  speculator.run(kernel.body, gang.is_whole_group());
  simplify(kernel.body);
  return speculator.has_changed;
}

}  // namespace kernport::openmp
