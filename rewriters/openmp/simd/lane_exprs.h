#pragma once

#include "rewriters/openmp/simd/shapes.h"

namespace kernport::openmp {

/// Where in a gang an expression is evaluated.
struct Position {
  ir::ExprPtr row;
  ir::ExprPtr lane;
  bool is_vectorised = false;
};

/// Says where each work-item's variables are kept, and rewrites its expressions for a position in the gang.
class LaneExprs {
 public:
  LaneExprs(ir::Module& module, const Shapes& shapes);

  /// Makes the variable that holds `source` for the whole gang: an array over its rows and lanes, where they differ.
  ir::Variable* add_storage(const ir::Variable* source);
  /// Keeps `source` in `scalar` instead, for one work-item. Null undoes that.
  void set_scalar(const ir::Variable* source, ir::Variable* scalar);
  /// Whether the gang holds several values of `source`.
  bool is_spread(const ir::Variable* source) const;
  /// Where the gang keeps `source` for one position.
  ir::ExprPtr stored(const ir::Variable* source, const Position& at) const;
  /// The address of that.
  ir::ExprPtr first_stored(const ir::Variable* source, const Position& at) const;

  ir::ExprPtr value(const ir::ExprPtr& expr, const Position& at) const;
  ir::ExprPtr place(const ir::ExprPtr& expr, const Position& at) const;
  /// `value` as a place of the type `stored` holds it. A bool in an array is an int, 0 or -1.
  static ir::ExprPtr encode(const ir::ExprPtr& value, ir::TypePtr stored);
  static ir::ExprPtr decode(const ir::ExprPtr& stored, ir::TypePtr type);

  Position first() const;
  /// The local id of the gang's first work-item.
  std::array<ir::ExprPtr, 3> origin;

 private:
  bool has_lanes_innermost(const ir::Variable* source) const;
  ir::ExprPtr at_position(ir::ExprPtr storage, const Shape& shape, const Position& at) const;
  ir::ExprPtr read_variable(const ir::ExprPtr& expr, const Position& at) const;
  ir::ExprPtr builtin_value(const ir::ExprPtr& expr, const Position& at) const;
  ir::ExprPtr id(const ir::Expr& query, const Position& at) const;
  ir::ExprPtr vote(const ir::Expr& call, const Position& at) const;
  ir::ExprPtr position(const ir::ExprPtr& index, const Position& at) const;
  ir::ExprPtr wide_first_lane(const ir::ExprPtr& index, const Position& at) const;

  ir::Module& module_;
  const Shapes& shapes_;
  const Gang& gang_;
  std::unordered_map<const ir::Variable*, ir::Variable*> storage_;
  std::unordered_map<const ir::Variable*, ir::Variable*> scalars_;
};

}  // namespace kernport::openmp
