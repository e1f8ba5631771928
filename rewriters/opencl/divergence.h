#pragma once

#include <unordered_set>

#include "translator/analysis/registers.h"

namespace kernport::opencl {

/// Which branches and loops the threads of a block may take differently. The only jump in the kernel is Break.
class Divergence {
 public:
  explicit Divergence(const ir::Function& kernel);

  bool varies(const ir::ExprPtr& expr) const;
  /// For an If or a Loop that all threads reach together.
  bool diverges(const ir::Stmt& stmt) const;
  /// Whether `condition` is sure to differ between the lanes of a warp, as `threadIdx.x % 2` does.
  bool splits_warps(const ir::ExprPtr& condition) const;

 private:
  void mark(const ir::Block& block, bool is_divergent);
  bool breaks_unevenly(const ir::Block& block) const;
  ir::ExprPtr origin(const ir::ExprPtr& expr) const;
  bool counts_lanes(const ir::ExprPtr& expr) const;

  Registers registers_;
  std::unordered_set<const ir::Variable*> varying_;
};

}  // namespace kernport::opencl
