// What the rules that expand built-ins are written with.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "translator/ir/module.h"

namespace kernport::builtins {

/// One call of a built-in. Statements that it needs go to `out`.
struct Call {
  ir::Builder out;
  std::string_view name;
  ir::TypePtr type;  // of the result; void if that is not used
  std::vector<ir::ExprPtr> args;
  ir::ExprPtr target;  // of a call that is a statement
  Location location;

  /// `value` in a form that may be repeated: itself if it is small, or else a temporary called `hint`.
  ir::ExprPtr share(const std::string& hint, const ir::ExprPtr& value);
  /// Makes every argument one that may be repeated.
  void share_args();
  /// Adds a call of the header's `function`, and gives its result.
  ir::ExprPtr run(std::string_view function, ir::TypePtr result, std::vector<ir::ExprPtr> arguments);
  /// Adds a call of the header's `function` whose result is this call's. Gives null, for a rule to return.
  ir::ExprPtr become(std::string_view function, std::vector<ir::ExprPtr> arguments);
  /// Throws a SourceError that reads "built-in function 'NAME' `reason`".
  [[noreturn]] void refuse(const std::string& reason) const;
};

/// Gives the call's value, or null if it has none or has already set the target.
using Rule = std::function<ir::ExprPtr(Call&)>;

struct Rules : std::unordered_map<std::string, Rule> {
  void add(const std::string& name, const Rule& rule);
  void add(std::initializer_list<const char*> names, const Rule& rule);
};

void add_atomics(Rules& rules);
void add_conversions(Rules& rules);
void add_geometric(Rules& rules);
void add_images(Rules& rules);
void add_math(Rules& rules);
void add_memory(Rules& rules);
void add_printf(Rules& rules);
void add_relational(Rules& rules);
void add_sub_groups(Rules& rules);
void add_work_groups(Rules& rules);

/// Whether computing `value` reads through a pointer or an index, which can fail.
bool reads_memory(const ir::ExprPtr& value);
/// The scalar or vector `type` whose component i is `component(i)`.
ir::ExprPtr per_component(ir::TypePtr type, const std::function<ir::ExprPtr(size_t)>& component);
/// `shape`, a scalar or vector type, with components of another type.
ir::TypePtr with_element(ir::TypePtr shape, ir::TypePtr element);
/// Half precision becomes single precision. Everything else stays.
ir::TypePtr widened(ir::TypePtr type);
ir::ExprPtr widened(const ir::ExprPtr& value);
/// The header's `function` of `x`, in the type of `x`.
ir::ExprPtr unary_builtin(std::string_view function, const ir::ExprPtr& x);
/// `left op right`, with `right` in the type of `left`.
ir::ExprPtr with_constant(ir::Op op, const ir::ExprPtr& left, int64_t right);

/// The number of bits of magnitude that the scalar `type` holds exactly.
unsigned precision(ir::TypePtr type);
/// `value` in the floating-point `type`. `rounding` is "", "_rte", "_rtz", "_rtp" or "_rtn".
ir::ExprPtr round_to_float(Call& call, ir::TypePtr type, const ir::ExprPtr& value, std::string_view rounding);
inline constexpr const char* kRoundings[] = {"", "_rte", "_rtz", "_rtp", "_rtn"};
/// The widths of scalars and vectors.
inline constexpr size_t kWidths[] = {1, 2, 3, 4, 8, 16};
/// A width as it ends a name.
std::string width_suffix(size_t width);

/// A work-item query such as get_local_size.
ir::ExprPtr query(std::string_view name, unsigned dimension);
ir::ExprPtr local_linear_id();
/// The product of a query over all three dimensions.
ir::ExprPtr volume(std::string_view name);
ir::Stmt barrier();

}  // namespace kernport::builtins
