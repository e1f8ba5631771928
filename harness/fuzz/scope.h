// What the generator may write at one place in a kernel, so that the kernel stays valid and free of races.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "harness/fuzz/dice.h"

namespace kernport::harness::fuzz {

/// Each kernel uses a random subset of the features, so that a rare combination is not crowded out.
enum Allowance : unsigned {
  kNarrow = 1U << 0,
  kWide = 1U << 1,
  kFloats = 1U << 2,
  kVectors = 1U << 3,
  kStructs = 1U << 4,
  kArrays = 1U << 5,
  kPointers = 1U << 6,
  kSwitches = 1U << 7,
  kGotos = 1U << 8,
  kAtomics = 1U << 9,
  kGridLoops = 1U << 10,
  kHelpers = 1U << 11,
  kLocalIds = 1U << 12,
  kBarriers = 1U << 13,
  kFeatures = (1U << 14) - 1,

  // These depend on the place.
  kVarying = 1U << 14,       // the value may differ between the work-items of a group
  kConverged = 1U << 15,     // the whole group is here
  kReadsShared = 1U << 16,   // nobody is writing local memory
  kWritesShared = 1U << 17,  // nobody is reading others' local memory
  kInKernel = 1U << 18,
  kInHelper = 1U << 19,
};

/// An `int` expression with known bounds.
struct Index {
  std::string text;
  int low = 0;
  int high = 0;
  bool is_uniform = false;
};

struct Jump {
  std::string text;
  bool needs_whole_group = false;  // because it may skip a barrier
};

struct Helper {
  std::string name;
  bool has_barriers = false;
  int trips = 1;
};

struct Scope {
  unsigned allowed = 0;
  std::vector<Index> indices;
  std::vector<std::string> places;  // more `uint` variables, beyond those of every function
  std::vector<Jump> jumps;
  std::vector<Helper> helpers;
  std::string slot;  // the index in `out` of slot {0} of item {1}
  int group_size = 1;
  int nesting = 0;
  int trips = 1;  // the most times that one work-item gets here

  bool has(unsigned needs) const { return (allowed & needs) == needs; }
  Scope without(unsigned allowances) const {
    Scope narrower = *this;
    narrower.allowed &= ~allowances;
    return narrower;
  }
};

template <class Action>
struct Rule {
  int weight;
  unsigned needs;
  Action action;
};

/// The action of a random rule, among those that the scope allows.
template <class Action, size_t Count>
Action choose(Dice& dice, const Scope& scope, const Rule<Action> (&rules)[Count]) {
  std::vector<Action> tickets;
  for (const Rule<Action>& rule : rules)
    tickets.insert(tickets.end(), scope.has(rule.needs) ? rule.weight : 0, rule.action);
  return dice.pick(tickets);
}

}  // namespace kernport::harness::fuzz
