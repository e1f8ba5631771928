#include "translator/builtins/generic_pointers.h"

#include <algorithm>
#include <utility>

#include "translator/builtins/call.h"
#include "translator/ir/walk.h"

namespace kernport::builtins {

using namespace ir;

namespace {

constexpr int kTagShift = 60;

/// That of global memory is 0, so the host's pointers need none.
int64_t tag_of(AddressSpace space) { return space == AddressSpace::Local ? 1 : space == AddressSpace::Private ? 2 : 0; }

bool is_generic(TypePtr type) { return type->is_pointer() && type->pointee.space == AddressSpace::Generic; }
ExprPtr address(const ExprPtr& pointer) { return cast(uint_type(64), pointer); }

ExprPtr untagged(const ExprPtr& value) {
  if (!is_generic(value->type)) return value;
  return cast(value->type, with_constant(Op::BitAnd, address(value), (int64_t{1} << kTagShift) - 1));
}

ExprPtr tagged(TypePtr type, const ExprPtr& pointer) {
  const int64_t tag = tag_of(pointer->type->pointee.space);
  if (tag == 0) return cast(type, pointer);
  const ExprPtr is_null = with_constant(Op::Equal, address(pointer), 0);
  return select(is_null, zero(type), cast(type, with_constant(Op::BitOr, address(pointer), tag << kTagShift)));
}

ExprPtr with_tags(const ExprPtr& expr);

/// A place that is not accessed: its address keeps the tag.
ExprPtr place_with_tags(const ExprPtr& place) {
  if (place->args.empty()) return place;
  std::vector<ExprPtr> args = place->args;
  args[0] = args[0]->type->is_pointer() ? with_tags(args[0]) : place_with_tags(args[0]);
  if (args.size() > 1) args[1] = with_tags(args[1]);
  return with_args(place, std::move(args));
}

ExprPtr with_tags(const ExprPtr& expr) {
  if (expr->op == Op::AddressOf) return with_args(expr, {place_with_tags(expr->args[0])});
  ExprPtr node = map_args(expr, with_tags);
  if (node->op == Op::Index) return with_args(node, {untagged(node->args[0]), node->args[1]});
  if (node->op != Op::Cast && node->op != Op::Bitcast) return node;
  const ExprPtr& operand = node->args[0];
  if (!is_generic(node->type)) return with_args(node, {untagged(operand)});
  return operand->type->is_pointer() ? tagged(node->type, operand) : node;
}

bool is_test(const Stmt& stmt) {
  return is_builtin_call(stmt, "to_global") || is_builtin_call(stmt, "to_local") || is_builtin_call(stmt, "to_private");
}

void expand_test(const Stmt& test, Builder out) {
  if (!test.target) return;
  const TypePtr type = test.target->type;
  const ExprPtr pointer = out.share("pointer", test.args[0]);
  const ExprPtr is_there = is_generic(pointer->type)
                               ? with_constant(Op::Equal, with_constant(Op::ShiftRight, address(pointer), kTagShift),
                                               tag_of(type->pointee.space))
                               : boolean(pointer->type->pointee.space == type->pointee.space);
  out.add(assign(test.target, select(is_there, cast(type, untagged(pointer)), zero(type))));
}

}  // namespace

void expand_address_space_tests(Module& module) {
  if (std::ranges::none_of(module.functions, [](const Function& each) { return contains(each.body, is_test); })) return;
  for (Function& function : module.functions) {
    expand(function.body, [&](Stmt stmt, Block& out) {
      map_operands(stmt, with_tags);
      if (is_test(stmt)) return expand_test(stmt, {module, out});
      if (stmt.callee == nullptr) std::ranges::transform(stmt.args, stmt.args.begin(), untagged);
      out.push_back(std::move(stmt));
    });
  }
}

}  // namespace kernport::builtins
