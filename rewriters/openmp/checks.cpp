#include "rewriters/openmp/checks.h"

#include "kernport/check.h"
#include "rewriters/openmp/scratch.h"
#include "rewriters/openmp/serial.h"
#include "translator/analysis/access.h"
#include "translator/analysis/origins.h"
#include "translator/analysis/waiting.h"
#include "translator/passes/inline_calls.h"
#include "translator/passes/rename_registers.h"

namespace kernport::openmp {

using namespace ir;

namespace {

constexpr size_t kMostInlinedNodes = 2'000'000;

ExprPtr as_bytes(const ExprPtr& pointer) { return cast(pointer_type(void_type(), {.is_const = true}), pointer); }

class Instrumenter {
 public:
  Instrumenter(Module& module, Function& kernel)
      : module_(module),
        kernel_(kernel),
        registers_(kernel),
        origins_(kernel, registers_, false),
        checker_(module.new_variable("checker", pointer_type(opaque_type("Checker"), {}))) {}

  void run() {
    Block start{report("check_start", {item_})};
    for (Variable* parameter : std::vector(kernel_.parameters)) {
      if (!parameter->type->is_pointer() || parameter->type->pointee.space != AddressSpace::Local) continue;
      kernel_.parameters.push_back(module_.new_variable(parameter->name + "_bytes", uint_type(64)));
      start.push_back(report("check_local", {as_bytes(ref(parameter)), ref(kernel_.parameters.back())}));
    }
    kernel_.parameters.push_back(checker_);
    expand(kernel_.body, [&](Stmt stmt, Block& out) { instrument(std::move(stmt), out); });
    append(start, std::move(kernel_.body));
    kernel_.body = std::move(start);
  }

 private:
  Stmt report(std::string_view name, std::vector<ExprPtr> arguments) const {
    arguments.insert(arguments.begin(), ref(checker_));
    return call_builtin(name, std::move(arguments));
  }

  void instrument(Stmt stmt, Block& out) {
    where_ = as_bytes(string_constant(to_string(stmt.location)));
    if (stmt.kind == StmtKind::Declare && !stmt.target->variable->is_private()) {
      const Stmt added =
          report("check_local", {as_bytes(address_of(stmt.target)), size_constant(stmt.target->type->size)});
      return append(out, {std::move(stmt), added});
    }
    if (stmt.value) stmt.value = checked_value(stmt.value);
    for (size_t i = 0; i < stmt.args.size(); ++i) {
      const bool is_atomic = i == 0 && stmt.name.find("atomic_") != std::string_view::npos;
      const CheckedAccess::Kind kind = stmt.name.ends_with("_load")    ? CheckedAccess::AtomicRead
                                       : stmt.name.ends_with("_store") ? CheckedAccess::AtomicWrite
                                                                       : CheckedAccess::Atomic;
      stmt.args[i] = is_atomic ? address_of(checked_place(deref(stmt.args[i]), kind)) : checked_value(stmt.args[i]);
    }
    if (stmt.kind == StmtKind::Assign) stmt.target = checked_place(stmt.target, CheckedAccess::Write);
    if (is_barrier(stmt)) out.push_back(report("check_barrier", {item_, where_}));
    const bool meets_sub_group = is_sub_group_call(stmt);
    out.push_back(std::move(stmt));
    if (!meets_sub_group) return;
    const ExprPtr active = Builder(module_, out).temporary("active", uint_type());
    out.push_back(call_builtin("sub_group_ballot", {constant(int_type(), 1)}, active));
    out.push_back(report("check_sub_group", {item_, active}));
  }

  ExprPtr checked_address(const ExprPtr& place) {
    return map_address(place, [&](const ExprPtr& operand) { return checked_value(operand); });
  }

  ExprPtr checked_value(const ExprPtr& expr) {
    if (expr->op == Op::AddressOf) return with_args(expr, {checked_address(expr->args[0])});
    if (is_place(*expr)) return checked_place(expr, CheckedAccess::Read);
    return map_args(expr, [&](const ExprPtr& arg) { return checked_value(arg); });
  }

  ExprPtr checked_place(const ExprPtr& place, CheckedAccess::Kind kind) {
    const Qualifiers memory = place_qualifiers(*place);
    if (!is_computed_place(*place) && (memory.space == AddressSpace::Private || memory.space == AddressSpace::Constant))
      return place;
    // A part of a vector or a packed record is as aligned as the whole is.
    const Expr* whole = place.get();
    size_t offset = 0;
    for (; whole->op == Op::Member || whole->op == Op::Swizzle; whole = whole->args[0].get())
      offset += whole->args[0]->type->part_offset(whole->indices[0]);
    const bool is_in_record =
        whole->op == Op::Index && whole->args[0]->op == Op::Member && !whole->args[0]->type->is_pointer();

    auto* origin = const_cast<Variable*>(origins_.of_place(place));
    const bool is_parameter = origin != nullptr && origin->type->is_pointer() && registers_.contains(origin);
    const ExprPtr start =
        origin == nullptr ? zero(where_->type) : as_bytes(is_parameter ? ref(origin) : address_of(ref(origin)));
    const AddressSpace space = origin == nullptr ? memory.space
                               : is_parameter    ? origin->type->pointee.space
                                                 : origin->qualifiers.space;
    const ExprPtr checked =
        builtin("check_access", pointer_type(void_type(), {}),
                {ref(checker_), item_, as_bytes(address_of(checked_address(place))), where_,
                 as_bytes(string_constant(origin != nullptr ? origin->name : "")), constant(int_type(), kind),
                 constant(int_type(), static_cast<int>(space)), size_constant(place->type->size),
                 size_constant(is_in_record ? 1 : whole->type->alignment), size_constant(offset), start,
                 size_constant(origin != nullptr && !is_parameter ? origin->type->size : 0)});
    return deref(cast(pointer_type(place->type, memory), checked));
  }

  Module& module_;
  Function& kernel_;
  Registers registers_;
  Origins origins_;
  Variable* checker_;
  ExprPtr item_ = builtin("get_work_item", pointer_type(opaque_type("WorkItem"), {.is_const = true}), {});
  ExprPtr where_;
};

}  // namespace

Version lower_with_checks(Module& module, const Function& kernel) {
  static_assert(CheckedAccess::Local == static_cast<int>(AddressSpace::Local) &&
                CheckedAccess::Unknown == static_cast<int>(AddressSpace::Generic));
  if (inlined_size(kernel) > kMostInlinedNodes)
    throw SourceError(kernel.location, "the kernel is too large to check with its calls inlined");
  Function checked = kernel;
  inline_calls(module, checked, [](const Function&) { return true; });
  copy_assigned_parameters(module, checked);
  Instrumenter(module, checked).run();
  return lower_serially(module, checked);
}

}  // namespace kernport::openmp
