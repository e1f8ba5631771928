// The vocabulary that the passes of the SIMD lowering share.
#pragma once

#include <array>
#include <string_view>

#include "translator/ir/module.h"

namespace kernport::openmp {

/// The work-items that run together: `rows` runs of `lanes` neighbours.
struct Gang {
  unsigned lane_dimension = 0;
  unsigned row_dimension = 1;
  size_t lanes = 16;
  size_t rows = 1;
  std::array<size_t, 3> group{};  // the size of a full group, or zeros if only the launch knows
  bool groups_are_full = false;   // none is cut short by the end of the range
  bool narrow = false;            // see Facts

  size_t extent(unsigned dimension) const {
    return dimension == lane_dimension ? lanes : dimension == row_dimension ? rows : 1;
  }
  /// Whether a group may need more than one gang along `dimension`.
  bool repeats(unsigned dimension) const { return group[dimension] == 0 || group[dimension] > extent(dimension); }
  bool is_whole_group() const { return !repeats(0) && !repeats(1) && !repeats(2); }
};

// Marks on statements.
inline constexpr std::string_view kEachGang = "each gang";  // a Scope that every gang of the group runs in turn
inline constexpr std::string_view kExists = "exists";       // an If that only lanes beyond the group's edge fail
inline constexpr std::string_view kGeneral = "general";     // a Scope for the gangs that a faster version cannot take
inline constexpr std::string_view kOneLaneAtATime = "one lane at a time";  // a Loop
inline constexpr std::string_view kLanesCall = "lanes call";  // a Declare whose function takes whole lane arrays
inline constexpr std::string_view kGroupWide = "group-wide";  // the Declare of a variable that all gangs share

// Built-ins whose one operand is a bool variable.
inline constexpr std::string_view kGroupAny = "group_any";
inline constexpr std::string_view kGangAny = "gang_any";
inline constexpr std::string_view kGangAll = "gang_all";
inline constexpr std::string_view kRowAny = "row_any";
// Built-ins whose operand is any scalar.
inline constexpr std::string_view kFirstLane = "first_lane";
inline constexpr std::string_view kLastLane = "last_lane";
// Calls that copy between their target, an array, and consecutive addresses.
inline constexpr std::string_view kLoadRun = "load_runs";
inline constexpr std::string_view kStoreRun = "store_runs";

/// Starts the name of an atomic Call that does the operations of all lanes at once.
inline constexpr std::string_view kCombined = "combined ";

inline bool is_run(const ir::Stmt& stmt) { return stmt.name == kLoadRun || stmt.name == kStoreRun; }

inline ir::ExprPtr across(std::string_view name, const ir::ExprPtr& operand) {
  return ir::builtin(name, operand->type, {operand});
}

inline bool is_vote(const ir::Expr& expr) {
  return is_builtin(expr, kGangAny) || is_builtin(expr, kGangAll) || is_builtin(expr, kRowAny);
}

}  // namespace kernport::openmp
