#pragma once

#include <vector>

#include "translator/ir/walk.h"

namespace kernport {

/// A place as a base and an offset in bytes, seen through members, casts and pointer arithmetic.
struct Access {
  struct Term {
    ir::ExprPtr index;
    size_t scale;
  };

  ir::Variable* variable = nullptr;  // the storage itself, or null where the base is `pointer`
  ir::ExprPtr pointer;
  int64_t offset = 0;
  std::vector<Term> terms;
};

Access decompose(const ir::ExprPtr& place);
/// Whether the two differ only in their constant offsets.
bool have_same_base(const Access& a, const Access& b);

/// Visits the whole places that evaluating `expr` reads: `a[i].x` and `i`, but not `a[i]`.
void for_each_read(const ir::ExprPtr& expr, const ir::ExprVisitor& visitor);
/// The same for `stmt` itself, with what finding its target reads.
void for_each_read(const ir::Stmt& stmt, const ir::ExprVisitor& visitor);
/// `place` with `rewriter` applied to the indices and the pointer that locate it.
ir::ExprPtr map_address(const ir::ExprPtr& place, const ir::ExprRewriter& rewriter);

/// Whether `place` is found through a pointer or an index that is not constant.
bool is_computed_place(const ir::Expr& place);
/// Whether a work-item that does not reach `expr` must not evaluate it.
bool may_fault(const ir::ExprPtr& expr);
bool reads_volatile(const ir::ExprPtr& expr);

}  // namespace kernport
