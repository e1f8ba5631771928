#pragma once

#include "harness/fuzz/kernel.h"
#include "harness/fuzz/scope.h"

namespace kernport::harness::fuzz {

/// Makes the statements of one function.
///
/// A barrier stands only where the whole group arrives: every branch, loop and jump around it tests a uniform value.
/// A work-item writes only its own elements of memory, and reads others' only between barriers that keep writes out.
class StatementMaker {
 public:
  /// `budget` is about how many statements to make.
  StatementMaker(Dice& dice, int budget) : dice_(dice), budget_(budget) {}

  Block make_body(const Scope& scope);
  /// The most times that one work-item runs any one statement.
  int most_trips() const { return most_trips_; }

 private:
  Block block(Scope scope);
  Statement statement(const Scope& scope);
  Statement simple(const Scope& scope);
  Statement call(const Scope& scope);
  Statement branch(const Scope& scope);
  Statement jump(const Scope& scope);
  Statement loop(const Scope& scope);
  Statement accumulation(const Scope& scope);
  Statement grid_loop(const Scope& scope);
  Statement selection(const Scope& scope);
  Statement labelled(const Scope& scope);
  Statement temporary(const Scope& scope);
  Statement shared_phase(const Scope& scope);

  /// The scope for the condition of a branch or loop, which is uniform by chance.
  Scope test_scope(const Scope& scope);
  /// The scope inside a construct that can be left early. Either it stays converged or its jumps may diverge.
  Scope jump_scope(const Scope& scope, const Scope& test, const std::vector<std::string>& jumps);
  Block loop_body(const Scope& scope, const Scope& test, const Index& counter, int trips);
  std::string new_name(const char* stem) { return stem + std::to_string(names_++); }

  Dice& dice_;
  int budget_;
  int names_ = 0;
  int most_trips_ = 1;
};

}  // namespace kernport::harness::fuzz
