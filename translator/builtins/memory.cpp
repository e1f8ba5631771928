// Vector loads and stores, and copies by a work-group.
#include "translator/builtins/call.h"

namespace kernport::builtins {

using namespace ir;

namespace {

/// The element at `pointer + offset * stride + i`, for any i.
class Elements {
 public:
  Elements(Call& call, const ExprPtr& offset, const ExprPtr& pointer, size_t width, size_t stride)
      : first_(width == 1 ? offset : call.share("offset", offset)),
        pointer_(width == 1 ? pointer : call.share("elements", pointer)) {
    const auto step = static_cast<int64_t>(stride);
    if (const auto known = int_value(first_)) {
      first_ = constant(first_->type, static_cast<int64_t>(static_cast<uint64_t>(*known) * stride));
    } else if (step != 1) {
      first_ = with_constant(Op::Multiply, first_, step);
    }
  }

  ExprPtr operator()(size_t i) const {
    if (const auto known = int_value(first_)) {
      return index(pointer_, constant(first_->type, static_cast<int64_t>(*known + i)));
    }
    return index(pointer_, i == 0 ? first_ : with_constant(Op::Add, first_, static_cast<int64_t>(i)));
  }

 private:
  ExprPtr first_;
  ExprPtr pointer_;
};

Rule load(size_t width, size_t stride) {
  return [=](Call& call) -> ExprPtr {
    if (call.type->is_void()) return nullptr;
    const Elements elements(call, call.args[0], call.args[1], width, stride);
    return per_component(call.type, [&](size_t i) { return cast(call.type->scalar(), elements(i)); });
  };
}

Rule store(size_t width, size_t stride, const char* rounding) {
  return [=](Call& call) {
    const TypePtr type = vector_type(call.args[2]->type->element, width);
    ExprPtr data = call.args[0];
    if (data->type != type) data = round_to_float(call, type, data, rounding);
    // The stores may change what the data is computed from.
    if (width > 1) data = call.out.share("data", data);
    const Elements elements(call, call.args[1], call.args[2], width, stride);
    for (size_t i = 0; i < width; ++i) call.out.add(assign(elements(i), part(data, i)));
    return nullptr;
  };
}

/// Each work-item copies its share at once, and wait_group_events waits for the others.
ExprPtr async_copy(Call& call) {
  const bool is_strided = call.args.size() == 5;
  ExprPtr event = call.args.back();
  call.args.pop_back();
  call.share_args();
  Variable* counter = call.out.module().new_variable("element", uint_type(64));
  const bool gathers = call.args[0]->type->pointee.space == AddressSpace::Local;
  const auto element = [&](ExprPtr pointer, bool is_global) {
    const TypePtr type = pointer->type->element;
    if (type->width() == 3)
      pointer = cast(pointer_type(vector_type(type->element, 4), pointer->type->pointee), pointer);
    return index(pointer, is_strided && is_global ? binary(Op::Multiply, ref(counter), call.args[3]) : ref(counter));
  };
  call.out.add(counted_loop(counter, local_linear_id(), call.args[2], volume("get_local_size"),
                            {assign(element(call.args[0], !gathers), element(call.args[1], gathers))}));
  return event;
}

}  // namespace

void add_memory(Rules& rules) {
  for (const size_t width : kWidths) {
    const std::string suffix = width_suffix(width);
    const size_t aligned = width == 3 ? 4 : width;
    rules.add("vload" + suffix, load(width, width));
    rules.add("vstore" + suffix, store(width, width, ""));
    rules.add("vload_half" + suffix, load(width, width));
    rules.add("vloada_half" + suffix, load(width, aligned));
    for (const char* rounding : kRoundings) {
      rules.add("vstore_half" + suffix + rounding, store(width, width, rounding));
      rules.add("vstorea_half" + suffix + rounding, store(width, aligned, rounding));
    }
  }
  rules.add({"async_work_group_copy", "async_work_group_strided_copy"}, async_copy);
  rules.add("prefetch", [](Call&) { return nullptr; });
  // CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE is right for every pointer.
  rules.add("get_fence", [](Call&) { return constant(uint_type(), 3); });
}

}  // namespace kernport::builtins
