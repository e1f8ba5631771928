#pragma once

#include "rewriters/openmp/simd/shapes.h"
#include "translator/analysis/origins.h"

namespace kernport::openmp {

/// Sorts a run of statements into as few loops as their dependences allow.
class Stages {
 public:
  /// In the order in which they run. The last two share a loop over the rows.
  struct Pending {
    std::vector<const ir::Stmt*> once;
    std::vector<const ir::Stmt*> each_lane;
    std::vector<const ir::Stmt*> each_row;
    std::vector<const ir::Stmt*> each_item;
    bool is_ordered = false;  // the last stage's lanes may conflict, so they must run in turn
  };

  Stages(const Shapes& shapes, const Origins& origins) : shapes_(shapes), origins_(origins) {}

  /// False if `stmt` cannot join: it would overtake a statement that it depends on.
  bool add(const ir::Stmt& stmt);
  Pending take();

 private:
  struct Effects {
    std::unordered_set<const ir::Variable*> read;
    std::unordered_set<const ir::Variable*> written;
    std::unordered_set<const ir::Variable*> voted_on;
    std::vector<ir::ExprPtr> loads;
    std::vector<ir::ExprPtr> stores;
    bool is_ordered = false;
    bool is_volatile = false;
  };

  Effects effects_of(const ir::Stmt& stmt) const;
  bool depends(const Effects& later, const Effects& earlier) const;

  const Shapes& shapes_;
  const Origins& origins_;
  Pending pending_;
  std::array<Effects, 4> effects_;
};

}  // namespace kernport::openmp
