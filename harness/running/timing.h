#pragma once

#include <span>

#include "harness/running/trial.h"

namespace kernport::harness {

struct TimingOptions {
  size_t rounds = 5;
  double turn_seconds = 0.03;  // a back end runs about this long in each round, and at least once
  double max_seconds = 2;      // one that is slow sits out the rounds that would take it beyond this
};

/// Gives samples to the trials that passed. They take turns, so that a change in the machine's load affects them alike.
void time_in_turn(std::span<Trial> trials, const TimingOptions& options);

}  // namespace kernport::harness
