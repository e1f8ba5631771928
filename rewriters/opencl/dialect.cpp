#include "rewriters/opencl/dialect.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rewriters/opencl/calls.h"
#include "translator/analysis/access.h"
#include "translator/frontend/unsupported.h"

namespace kernport::opencl {

using namespace ir;

namespace {

Stmt print_failure(const Stmt& failure) {
  std::vector<ExprPtr> args{
      string_constant("%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n"), failure.args[1],
      failure.args[2], failure.args[3]};
  for (const char* query : {"get_group_id", "get_local_id"}) {
    for (int i = 0; i < 3; ++i)
      args.push_back(cast(uint_type(), builtin(query, uint_type(64), {constant(uint_type(), i)})));
  }
  args.push_back(failure.args[0]);
  return call_builtin("printf", std::move(args));
}

/// In OpenCL C, `l` is the only length for 64-bit integers, and numbers with a point have none.
std::string opencl_format(std::string_view format) {
  std::string result;
  const auto take = [&](size_t count) {
    const std::string_view taken = format.substr(0, count);
    format.remove_prefix(taken.size());
    return taken;
  };
  while (!format.empty()) {
    result += take(format.find('%'));
    result += take(1);
    result += take(format.find_first_not_of("-+ #0123456789.*"));
    const std::string_view length = take(format.find_first_not_of("hlLqjzt"));
    const std::string_view letter = take(1);
    if (!length.empty() && letter.find_first_of("diouxX") == 0) result += length[0] == 'h' ? length : "l";
    result += letter;
  }
  return result;
}

void lower_printf(Stmt& call) {
  ExprPtr format = call.args[0];
  while (format->op == Op::Cast) format = format->args[0];
  if (format->op != Op::String) {
    throw UnsupportedError(
        {{&unsupported_feature("other"), call.location, "a format of printf that is not a string literal"}});
  }
  call.args[0] = string_constant(opencl_format(format->name));
}

/// OpenCL's atomic functions take a global or a local pointer.
void lower_atomic(Module& module, Stmt call, Block& out) {
  const TypePtr pointer = call.args[0]->type;
  const auto in_space = [&](AddressSpace space, ExprPtr address) {
    Stmt copy = call;
    copy.args[0] = std::move(address);
    if (call.name == "cuda_atomic_add") {
      copy.name = intern(fmt::format("{}_{}_{}", call.name, space == AddressSpace::Local ? "local" : "global",
                                     to_string(pointer->element)));
    }
    return copy;
  };
  if (pointer->pointee.space == AddressSpace::Private) {
    throw UnsupportedError(
        {{&unsupported_feature("other"), call.location, "an atomic operation on a variable of one thread"}});
  }
  if (pointer->pointee.space != AddressSpace::Generic)
    return out.push_back(in_space(pointer->pointee.space, call.args[0]));
  const ExprPtr address = Builder(module, out).share("address", call.args[0]);
  const TypePtr local = pointer_type(pointer->element, {AddressSpace::Local});
  const TypePtr global = pointer_type(pointer->element, {AddressSpace::Global});
  const ExprPtr is_shared = Builder(module, out).temporary("is_shared", bool_type());
  out.push_back(call_builtin("cuda_is_shared", {address}, is_shared));
  out.push_back(if_then(is_shared, {in_space(AddressSpace::Local, cast(local, address))},
                        {in_space(AddressSpace::Global, cast(global, address))}));
}

/// Code from before __syncwarp counts on every lane reading before any lane stores, and storing before any reads on.
void keep_warp_in_step(Module& module, Stmt store, Block& out) {
  const Stmt sync = call_builtin("cuda_sync_warp", {constant(uint_type(), 0)});
  if (reads_volatile(store.value)) store.value = Builder(module, out).snapshot("next", store.value);
  append(out, {sync, std::move(store), sync});
}

void copy_array(Module& module, const ExprPtr& target, const ExprPtr& value, Block& out) {
  if (!target->type->is_array()) return out.push_back(assign(target, value));
  Block block;
  const ExprPtr source = is_place(*value) || is_zero(value) ? value : Builder(module, block).snapshot("values", value);
  Variable* counter = module.new_variable("element", int_type());
  Block body;
  copy_array(module, index(target, ref(counter)),
             is_zero(source) ? zero(target->type->element) : index(source, ref(counter)), body);
  const auto number = [](size_t count) { return constant(int_type(), static_cast<int64_t>(count)); };
  append(block, counted_loop(counter, number(0), number(target->type->count), number(1), std::move(body)).body);
  append(out, std::move(block));
}

}  // namespace

void lower_traps(Function& function, Variable* flag) {
  expand(function.body, [&](Stmt stmt, Block& out) {
    const bool is_assert = is_builtin_call(stmt, "cuda_assert_failed");
    if (!is_assert && !is_builtin_call(stmt, "cuda_trap")) return out.push_back(std::move(stmt));
    if (is_assert) out.push_back(print_failure(stmt));
    out.push_back(assign(ref(flag), constant(int_type(), 1)));
    out.push_back({.kind = StmtKind::Return, .value = function.result->is_void() ? nullptr : zero(function.result)});
  });
}

void lower_builtins(Module& module, Function& function) {
  expand(function.body, [&](Stmt stmt, Block& out) {
    if (stmt.kind == StmtKind::Assign) {
      const Qualifiers memory = place_qualifiers(*stmt.target);
      const bool may_be_shared = memory.space == AddressSpace::Local || memory.space == AddressSpace::Generic;
      if (memory.is_volatile && may_be_shared) return keep_warp_in_step(module, std::move(stmt), out);
    }
    if (stmt.kind == StmtKind::Call && stmt.callee == nullptr) {
      if (stmt.name.starts_with("atom") || stmt.name == "cuda_atomic_add")
        return lower_atomic(module, std::move(stmt), out);
      if (stmt.name == "printf") lower_printf(stmt);
    }
    // What a function returns may be in one space where the variable that takes it is generic.
    if (stmt.callee == nullptr || !stmt.target || stmt.target->type == stmt.callee->result)
      return out.push_back(std::move(stmt));
    const ExprPtr target = std::exchange(stmt.target, Builder(module, out).temporary("returned", stmt.callee->result));
    out.push_back(stmt);
    out.push_back(assign(target, cast(target->type, stmt.target)));
  });
}

void lower_array_copies(Module& module, Function& function) {
  expand(function.body, [&](Stmt stmt, Block& out) {
    if (stmt.kind != StmtKind::Assign || !stmt.target->type->is_array()) return out.push_back(std::move(stmt));
    copy_array(module, stmt.target, stmt.value, out);
  });
}

void align_arrays(Function& kernel) {
  constexpr size_t kWidest = 16;
  const auto widens = [](const Expr& expr) {
    return expr.op == Op::Cast && expr.type->is_pointer() && expr.args[0]->type->is_pointer() &&
           expr.type->pointee.space != AddressSpace::Global &&
           expr.type->element->alignment > expr.args[0]->type->element->alignment;
  };
  const bool is_needed = reaches(kernel, [&](const Stmt& stmt) {
    bool found = false;
    for_each_operand(stmt, [&](const ExprPtr& operand) { found = found || contains(operand, widens); });
    return found;
  });
  visit(kernel.body, [&](const Stmt& stmt) {
    if (!is_needed || stmt.kind != StmtKind::Declare || !stmt.target->type->is_array()) return;
    stmt.target->variable->alignment = std::max(stmt.target->variable->alignment, kWidest);
  });
}

}  // namespace kernport::opencl
