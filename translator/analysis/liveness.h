#pragma once

#include <unordered_map>
#include <vector>

#include "translator/analysis/registers.h"

namespace kernport {

/// Which registers a work-item may still read, at the edges of each If, Loop and Scope.
/// The function has no jumps but Break, and its statements must stay where they are.
class Liveness {
 public:
  Liveness(const ir::Function& function, const Registers& registers);

  bool is_live_after(const ir::Stmt& construct, const ir::Variable* variable) const;
  /// At the start of a Scope, at the test of a Loop, and at the start of the `other` branch of an If.
  bool is_live_into(const ir::Stmt& construct, const ir::Variable* variable) const;

 private:
  using Set = std::vector<uint64_t>;
  struct Edges {
    Set into;
    Set after;
  };

  /// Turns `live` from the set after `block` into the set before it.
  void walk_back(const ir::Block& block, Set& live, const Set& at_break, bool record);
  void walk_back(const ir::Stmt& stmt, Set& live, const Set& at_break, bool record);
  void add_reads(const ir::Stmt& stmt, Set& live) const;
  bool has(const Set& set, const ir::Variable* variable) const;

  std::unordered_map<const ir::Variable*, size_t> numbers_;
  std::unordered_map<const ir::Stmt*, Edges> edges_;
};

}  // namespace kernport
