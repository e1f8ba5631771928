// Work-item queries, barriers and work-group collectives.
#include <limits>
#include <utility>

#include "kernport/abi.h"
#include "translator/builtins/call.h"

namespace kernport::builtins {

using namespace ir;

namespace {

ExprPtr linear(const std::function<ExprPtr(unsigned)>& position, std::string_view size) {
  const auto nest = [&](const ExprPtr& outer, unsigned dimension) {
    return binary(Op::Add, binary(Op::Multiply, outer, query(size, dimension)), position(dimension));
  };
  return nest(nest(position(2), 1), 0);
}

ExprPtr global_linear_id(Call&) {
  return linear(
      [](unsigned i) { return binary(Op::Subtract, query("get_global_id", i), query("get_global_offset", i)); },
      "get_global_size");
}

ExprPtr declare_local(Call& call, const std::string& name, TypePtr type) {
  Variable* variable = call.out.module().new_variable(name, type, {AddressSpace::Local});
  call.out.add(declare(variable));
  return ref(variable);
}

Stmt in_first_item(Block body) { return if_then(with_constant(Op::Equal, local_linear_id(), 0), std::move(body)); }

/// Reads `place` when all have written it, and before any can write it again in a later call.
ExprPtr read_between_barriers(Call& call, const ExprPtr& place) {
  call.out.add(barrier());
  ExprPtr value = call.out.snapshot("group_result", place);
  call.out.add(barrier());
  return value;
}

ExprPtr identity(const std::string& operation, TypePtr type) {
  if (operation != "min" && operation != "max") return zero(type);
  const bool is_high = operation == "min";
  if (type->is_float()) return real_constant(type, (is_high ? 1 : -1) * std::numeric_limits<double>::infinity());
  if (!type->is_signed) return constant(type, is_high ? -1 : 0);
  const int64_t highest = std::numeric_limits<int64_t>::max() >> (64 - type->bits());
  return constant(type, is_high ? highest : ~highest);
}

ExprPtr reduce(Call& call, const std::string& operation, const ExprPtr& operand) {
  const ExprPtr value = call.out.share("operand", operand);
  const ExprPtr total = declare_local(call, "group_total", value->type);
  call.out.add(in_first_item({assign(total, identity(operation, value->type))}));
  call.out.add(barrier());
  call.out.add(call_builtin("local_atomic_" + operation, {address_of(total), value}));
  return read_between_barriers(call, total);
}

ExprPtr combined(const std::string& operation, const ExprPtr& x, const ExprPtr& y) {
  if (operation == "add") return binary(Op::Add, x, y);
  const std::string function = x->type->is_float() ? "f" + operation : operation;
  return cast(x->type, builtin(function, widened(x->type), {widened(x), widened(y)}));
}

ExprPtr scan(Call& call, const std::string& operation, bool is_inclusive) {
  const TypePtr type = call.args[0]->type;
  const ExprPtr values = declare_local(call, "group_values", array_type(type, kMaxGroupSize));
  call.out.add(assign(index(values, local_linear_id()), call.args[0]));
  call.out.add(barrier());

  Module& module = call.out.module();
  Block serial;
  Block step;
  const ExprPtr total = Builder(module, serial).temporary("total", type, identity(operation, type));
  Variable* item = module.new_variable("item", uint_type(64));
  const ExprPtr element = index(values, ref(item));
  const ExprPtr next = Builder(module, step).temporary("next", type, combined(operation, total, element));
  append(step, {assign(element, is_inclusive ? next : total), assign(total, next)});
  serial.push_back(counted_loop(item, zero(item->type), volume("get_local_size"), constant(item->type, 1), step));
  call.out.add(in_first_item(std::move(serial)));
  return read_between_barriers(call, index(values, local_linear_id()));
}

ExprPtr broadcast(Call& call) {
  const auto position = [&](unsigned i) { return i + 1 < call.args.size() ? call.args[i + 1] : zero(uint_type(64)); };
  const ExprPtr slot = declare_local(call, "group_value", call.args[0]->type);
  const ExprPtr is_source = binary(Op::Equal, local_linear_id(), linear(position, "get_local_size"));
  call.out.add(if_then(is_source, {assign(slot, call.args[0])}));
  return read_between_barriers(call, slot);
}

/// Whether any work-item's predicate compares with 0 as `op` says.
ExprPtr in_any_item(Call& call, Op op) {
  return reduce(call, "or", cast(int_type(), with_constant(op, call.args[0], 0)));
}

}  // namespace

ExprPtr query(std::string_view name, unsigned dimension) {
  return builtin(name, uint_type(64), {constant(uint_type(), dimension)});
}

ExprPtr local_linear_id() {
  return linear([](unsigned i) { return query("get_local_id", i); }, "get_local_size");
}

ExprPtr volume(std::string_view name) {
  return binary(Op::Multiply, binary(Op::Multiply, query(name, 0), query(name, 1)), query(name, 2));
}

Stmt barrier() { return call_builtin("barrier", {}); }

void add_work_groups(Rules& rules) {
  rules.add({"get_enqueued_local_size", "get_global_id", "get_global_offset", "get_global_size", "get_group_id",
             "get_local_id", "get_local_size", "get_num_groups", "get_work_dim"},
            [](Call& call) { return builtin(call.name, call.type, call.args); });
  rules.add("get_local_linear_id", [](Call&) { return local_linear_id(); });
  rules.add("get_global_linear_id", global_linear_id);
  rules.add({"barrier", "work_group_barrier", "wait_group_events"},
            [](Call& call) { return call.become("barrier", {}); });

  for (const std::string operation : {"add", "min", "max"}) {
    rules.add("work_group_reduce_" + operation, [=](Call& call) { return reduce(call, operation, call.args[0]); });
    rules.add("work_group_scan_inclusive_" + operation, [=](Call& call) { return scan(call, operation, true); });
    rules.add("work_group_scan_exclusive_" + operation, [=](Call& call) { return scan(call, operation, false); });
  }
  rules.add("work_group_any", [](Call& call) { return in_any_item(call, Op::NotEqual); });
  rules.add("work_group_all", [](Call& call) { return with_constant(Op::BitXor, in_any_item(call, Op::Equal), 1); });
  rules.add("work_group_broadcast", broadcast);
}

}  // namespace kernport::builtins
