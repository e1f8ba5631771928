#pragma once

#include "rewriters/openmp/simd/shapes.h"

namespace kernport::openmp {

/// A test on the first and the last lane that proves `condition` for the whole row, or null if there is none.
/// It reads no memory. It may be false although every lane passes.
ir::ExprPtr proof_for_row(const ir::ExprPtr& condition, const Shapes& shapes);

/// The test that `proof` holds in every row of the gang.
ir::ExprPtr in_every_row(const ir::ExprPtr& proof, const Shapes& shapes, ir::Builder before);

/// Limits how much a kernel grows by getting second versions of its parts, and so its compile time.
class Budget {
 public:
  bool has(size_t nodes) const { return nodes <= left_; }

  /// Whether there is room for `nodes` more. If so, it is taken.
  bool spend(size_t nodes) {
    if (!has(nodes)) return false;
    left_ -= nodes;
    return true;
  }

 private:
  size_t left_ = 4000;
};

}  // namespace kernport::openmp
