#pragma once

#include <unordered_map>

#include "translator/analysis/registers.h"

namespace kernport {

/// Which buffer or variable each pointer of a kernel comes from. All calls are inlined.
class Origins {
 public:
  /// `disjoint` says that buffer arguments overlap only if both are const.
  Origins(const ir::Function& kernel, const Registers& registers, bool disjoint);

  /// The parameter or variable that holds `place`, or null if that is not known.
  const ir::Variable* of_place(const ir::ExprPtr& place) const;
  bool may_overlap(const ir::ExprPtr& place, const ir::ExprPtr& other) const;

 private:
  bool disjoint_;
  std::unordered_set<const ir::Variable*> parameters_;
  std::unordered_map<const ir::Variable*, const ir::Variable*> pointers_;
};

}  // namespace kernport
