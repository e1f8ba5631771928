// Sub-groups: runs of 32 linear local ids. Their many built-ins come down to a ballot, a shuffle, two broadcasts,
// reductions and scans.
#include <utility>

#include "kernport/abi.h"
#include "translator/builtins/call.h"

namespace kernport::builtins {

using namespace ir;

namespace {

constexpr int64_t kLanes = kSubGroupSize;

ExprPtr uint_constant(int64_t value) { return constant(uint_type(), value); }
ExprPtr at_most_lanes(const ExprPtr& count) { return builtin("min", uint_type(), {count, uint_constant(kLanes)}); }
ExprPtr items(std::string_view size) { return cast(uint_type(), volume(size)); }
ExprPtr item() { return cast(uint_type(), local_linear_id()); }
ExprPtr lane() { return with_constant(Op::BitAnd, item(), kLanes - 1); }

ExprPtr sub_group_count(std::string_view size) {
  return with_constant(Op::Divide, with_constant(Op::Add, items(size), kLanes - 1), kLanes);
}

ExprPtr max_sub_group_size() { return at_most_lanes(items("get_enqueued_local_size")); }

ExprPtr sub_group_size() {
  return at_most_lanes(binary(Op::Subtract, items("get_local_size"), with_constant(Op::BitAnd, item(), -kLanes)));
}

// Sets of lanes.
ExprPtr from_this_lane(int64_t pattern) { return binary(Op::ShiftLeft, uint_constant(pattern), lane()); }
ExprPtr lower_lanes() { return unary(Op::Complement, from_this_lane(-1)); }
ExprPtr lanes_to_this() { return unary(Op::Complement, from_this_lane(-2)); }
ExprPtr within(const ExprPtr& size, const ExprPtr& lanes) {
  const ExprPtr missing = binary(Op::Subtract, uint_constant(kLanes), size);
  return binary(Op::BitAnd, lanes, binary(Op::ShiftRight, uint_constant(-1), missing));
}
ExprPtr as_uint4(const ExprPtr& lanes) {
  return per_component(vector_type(uint_type(), 4), [&](size_t i) { return i == 0 ? lanes : uint_constant(0); });
}
/// The set that is the call's first argument.
ExprPtr given_lanes(const Call& call) { return part(call.args[0], 0); }

ExprPtr truth(const ExprPtr& condition) { return cast(int_type(), condition); }
ExprPtr ballot(Call& call, const ExprPtr& predicate) { return call.run("sub_group_ballot", uint_type(), {predicate}); }
ExprPtr in_no_lane(Call& call, const ExprPtr& condition) {
  return truth(with_constant(Op::Equal, ballot(call, truth(condition)), 0));
}

/// `function` of each component of `value`, and of `more`.
ExprPtr across_lanes(Call& call, std::string_view function, ExprPtr value, ExprPtr more = nullptr) {
  if (value->type->is_vector()) {
    value = call.out.share("value", value);
    if (more) more = call.out.share("source", more);
  }
  return per_component(value->type, [&](size_t i) {
    std::vector<ExprPtr> args{part(value, i)};
    if (more) args.push_back(cast(uint_type(), more));
    return call.run(function, value->type->scalar(), std::move(args));
  });
}

/// A logical operation is the bitwise one on 0 and 1.
Rule collective(const std::string& function, bool is_logical = false) {
  return [=](Call& call) {
    const ExprPtr value = is_logical ? truth(with_constant(Op::NotEqual, call.args[0], 0)) : call.args[0];
    const ExprPtr result = across_lanes(call, function, value, call.args.size() > 1 ? call.args[1] : nullptr);
    return is_logical ? with_constant(Op::BitAnd, result, 1) : result;
  };
}

Rule shuffle_by(Op op) {
  return [=](Call& call) {
    return across_lanes(call, "sub_group_shuffle", call.args[0], binary(op, lane(), cast(uint_type(), call.args[1])));
  };
}

ExprPtr rotate(Call& call) {
  const ExprPtr size = call.args.size() > 2 ? call.args[2] : max_sub_group_size();
  const ExprPtr cluster = call.share("cluster_size", cast(int_type(), size));
  const ExprPtr self = call.share("lane", cast(int_type(), lane()));
  const auto wrapped = [&](const ExprPtr& x) { return binary(Op::Remainder, x, cluster); };
  const ExprPtr moved = wrapped(binary(Op::Add, binary(Op::Add, self, cluster), wrapped(call.args[1])));
  const ExprPtr source = binary(Op::Add, binary(Op::Subtract, self, wrapped(self)), moved);
  return across_lanes(call, "sub_group_shuffle", call.args[0], source);
}

ExprPtr all_equal(Call& call) {
  const ExprPtr value = call.out.share("value", call.args[0]);
  return in_no_lane(call, binary(Op::NotEqual, value, across_lanes(call, "sub_group_broadcast_first", value)));
}

ExprPtr bit_of(const ExprPtr& lanes, const ExprPtr& position) {
  const ExprPtr shifted = binary(Op::ShiftRight, lanes, with_constant(Op::BitAnd, position, kLanes - 1));
  return cast(int_type(), with_constant(Op::BitAnd, shifted, 1));
}

void add_queries(Rules& rules) {
  const auto add = [&](const std::string& name, ExprPtr (*value)()) {
    rules.add(name, [=](Call&) { return value(); });
  };
  add("get_sub_group_local_id", lane);
  add("get_sub_group_id", [] { return with_constant(Op::Divide, item(), kLanes); });
  add("get_sub_group_size", sub_group_size);
  add("get_max_sub_group_size", max_sub_group_size);
  add("get_num_sub_groups", [] { return sub_group_count("get_local_size"); });
  add("get_enqueued_num_sub_groups", [] { return sub_group_count("get_enqueued_local_size"); });
  add("get_sub_group_eq_mask", [] { return as_uint4(from_this_lane(1)); });
  add("get_sub_group_ge_mask", [] { return as_uint4(within(sub_group_size(), from_this_lane(-1))); });
  add("get_sub_group_gt_mask", [] { return as_uint4(within(sub_group_size(), from_this_lane(-2))); });
  add("get_sub_group_le_mask", [] { return as_uint4(lanes_to_this()); });
  add("get_sub_group_lt_mask", [] { return as_uint4(lower_lanes()); });
}

void add_votes(Rules& rules) {
  rules.add({"sub_group_any", "sub_group_non_uniform_any"},
            [](Call& call) { return truth(with_constant(Op::NotEqual, ballot(call, call.args[0]), 0)); });
  rules.add({"sub_group_all", "sub_group_non_uniform_all"},
            [](Call& call) { return in_no_lane(call, with_constant(Op::Equal, call.args[0], 0)); });
  rules.add("sub_group_non_uniform_all_equal", all_equal);
  rules.add("sub_group_elect", [](Call& call) {
    return truth(binary(Op::Equal, unary_builtin("ctz", ballot(call, constant(int_type(), 1))), lane()));
  });
  rules.add("sub_group_ballot", [](Call& call) { return as_uint4(ballot(call, call.args[0])); });
  rules.add("sub_group_inverse_ballot", [](Call& call) { return bit_of(given_lanes(call), lane()); });
  rules.add("sub_group_ballot_bit_extract", [](Call& call) { return bit_of(given_lanes(call), call.args[1]); });
  rules.add("sub_group_ballot_bit_count",
            [](Call& call) { return unary_builtin("popcount", within(max_sub_group_size(), given_lanes(call))); });
  rules.add("sub_group_ballot_inclusive_scan", [](Call& call) {
    return unary_builtin("popcount", binary(Op::BitAnd, given_lanes(call), lanes_to_this()));
  });
  rules.add("sub_group_ballot_exclusive_scan",
            [](Call& call) { return unary_builtin("popcount", binary(Op::BitAnd, given_lanes(call), lower_lanes())); });
  rules.add("sub_group_ballot_find_lsb", [](Call& call) { return unary_builtin("ctz", given_lanes(call)); });
  rules.add("sub_group_ballot_find_msb", [](Call& call) {
    return binary(Op::Subtract, uint_constant(kLanes - 1),
                  unary_builtin("clz", within(max_sub_group_size(), given_lanes(call))));
  });
}

void add_arithmetic(Rules& rules) {
  for (const std::string kind : {"reduce_", "scan_inclusive_", "scan_exclusive_", "clustered_reduce_"}) {
    const bool is_clustered = kind.starts_with("clustered");
    const std::string function = "sub_group_" + kind;
    const std::string name = is_clustered ? function : "sub_group_non_uniform_" + kind;
    for (const char* operation : {"add", "min", "max"}) {
      if (!is_clustered) rules.add(function + operation, collective(function + operation));
    }
    for (const char* operation : {"add", "min", "max", "mul", "and", "or", "xor"}) {
      rules.add(name + operation, collective(function + operation));
    }
    for (const char* operation : {"and", "or", "xor"}) {
      rules.add(name + "logical_" + operation, collective(function + operation, true));
    }
  }
}

}  // namespace

void add_sub_groups(Rules& rules) {
  add_queries(rules);
  add_votes(rules);
  add_arithmetic(rules);
  rules.add("sub_group_barrier", [](Call& call) { return call.become(call.name, {}); });
  rules.add({"sub_group_broadcast", "sub_group_non_uniform_broadcast"}, collective("sub_group_broadcast"));
  rules.add("sub_group_broadcast_first", collective("sub_group_broadcast_first"));
  rules.add("sub_group_shuffle", collective("sub_group_shuffle"));
  rules.add("sub_group_shuffle_xor", shuffle_by(Op::BitXor));
  rules.add("sub_group_shuffle_up", shuffle_by(Op::Subtract));
  rules.add("sub_group_shuffle_down", shuffle_by(Op::Add));
  rules.add({"sub_group_rotate", "sub_group_clustered_rotate"}, rotate);
}

}  // namespace kernport::builtins
