// The atomic functions of OpenCL 1.1 and of C11, and fences.
#include <utility>

#include "translator/builtins/call.h"

namespace kernport::builtins {

using namespace ir;

namespace {

// The values of memory_order.
constexpr int kRelaxed = 0;
constexpr int kAcquireRelease = 4;
constexpr int kSequential = 5;

Stmt fence(int order) { return call_builtin("mem_fence", {constant(int_type(), order)}); }

TypePtr object_type(const Call& call) { return call.args[0]->type->element; }

std::string function_for(const Call& call, const std::string& operation) {
  return (call.args[0]->type->pointee.space == AddressSpace::Local ? "local_atomic_" : "atomic_") + operation;
}

/// `operation` on the object that the first argument points to, with the next `operands` arguments.
Rule plain(const std::string& operation, size_t operands) {
  return [=](Call& call) {
    std::vector<ExprPtr> args{call.args[0]};
    for (size_t i = 1; i <= operands; ++i) args.push_back(cast(object_type(call), call.args[i]));
    return call.become(function_for(call, operation), std::move(args));
  };
}

Rule by_one(const char* operation) {
  return [=](Call& call) {
    return call.become(function_for(call, operation), {call.args[0], constant(object_type(call), 1)});
  };
}

/// A release store is a plain one. The exchange makes it sequentially consistent.
ExprPtr store(Call& call, const ExprPtr& value, size_t order_position) {
  const bool is_sequential =
      call.args.size() <= order_position || int_value(call.args[order_position]).value_or(kSequential) == kSequential;
  return call.become(function_for(call, is_sequential ? "xchg" : "store"), {call.args[0], value});
}

ExprPtr compare_exchange(Call& call) {
  const TypePtr type = object_type(call);
  const ExprPtr place = deref(call.share("expected_at", call.args[1]));
  const ExprPtr expected = call.out.snapshot("expected", place);
  const ExprPtr seen = call.run(function_for(call, "cmpxchg"), type, {call.args[0], expected, call.args[2]});
  const TypePtr bits = type->is_float() ? uint_type(type->bits()) : type;
  ExprPtr exchanged = binary(Op::Equal, bitcast(bits, seen), bitcast(bits, expected));
  call.out.add(if_then(unary(Op::Not, exchanged), {assign(place, seen)}));
  return exchanged;
}

ExprPtr test_and_set(Call& call) {
  const TypePtr type = object_type(call);
  return with_constant(Op::NotEqual, call.run(function_for(call, "xchg"), type, {call.args[0], constant(type, 1)}), 0);
}

/// Adds a C11 function in both forms. The header's functions are ordered already. The fence, which costs no
/// instruction, tells the passes that other memory may not be moved across the call either.
void add_c11(Rules& rules, const std::string& name, size_t order_position, const Rule& rule) {
  const Rule ordered = [=](Call& call) {
    const bool is_relaxed = call.args.size() > order_position && int_value(call.args[order_position]) == kRelaxed;
    if (!is_relaxed) call.out.add(fence(kAcquireRelease));
    return rule(call);
  };
  rules.add(name, ordered);
  rules.add(name + "_explicit", ordered);
}

Rule fence_with(const std::function<int(const Call&)>& order) {
  return [=](Call& call) {
    call.out.add(fence(order(call)));
    return nullptr;
  };
}

}  // namespace

void add_atomics(Rules& rules) {
  for (const std::string prefix : {"atomic_", "atom_"}) {
    for (const char* operation : {"add", "sub", "xchg", "min", "max", "and", "or", "xor"}) {
      rules.add(prefix + operation, plain(operation, 1));
    }
    rules.add(prefix + "cmpxchg", plain("cmpxchg", 2));
    rules.add(prefix + "inc", by_one("add"));
    rules.add(prefix + "dec", by_one("sub"));
  }

  for (const std::string operation : {"add", "sub", "min", "max", "and", "or", "xor"}) {
    add_c11(rules, "atomic_fetch_" + operation, 2, plain(operation, 1));
  }
  add_c11(rules, "atomic_load", 1, plain("load", 0));
  add_c11(rules, "atomic_store", 2, [](Call& call) { return store(call, call.args[1], 2); });
  add_c11(rules, "atomic_exchange", 2, plain("xchg", 1));
  add_c11(rules, "atomic_compare_exchange_strong", 3, compare_exchange);
  add_c11(rules, "atomic_compare_exchange_weak", 3, compare_exchange);
  add_c11(rules, "atomic_flag_test_and_set", 1, test_and_set);
  add_c11(rules, "atomic_flag_clear", 1, [](Call& call) { return store(call, zero(object_type(call)), 1); });
  rules.add("atomic_init", plain("store", 1));

  rules.add({"mem_fence", "read_mem_fence", "write_mem_fence"},
            fence_with([](const Call&) { return kAcquireRelease; }));
  rules.add("atomic_work_item_fence", fence_with([](const Call& call) {
              return int_value(call.args[1]).value_or(kSequential) == kSequential ? kSequential : kAcquireRelease;
            }));
}

}  // namespace kernport::builtins
