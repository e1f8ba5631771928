#pragma once

#include "harness/backends/backend.h"

namespace kernport::harness::fuzz {

struct CampaignOptions {
  Path folder;  // for the progress and for what is found
  uint64_t first_seed = 1;
  uint64_t count = 100;
  size_t batch_size = 10;
  int reduce_attempts = 200;
  int timeout_seconds = 60;
};

/// Compares Kernport's back ends among `backends` with the others, on the seeds that the folder has not had yet.
/// Returns whether every kernel so far, of this run and of those that it resumes, was confirmed.
bool run_campaign(const CampaignOptions& options, const Backends& backends);

}  // namespace kernport::harness::fuzz
