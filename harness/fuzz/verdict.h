#pragma once

#include "harness/fuzz/batch.h"

namespace kernport::harness::fuzz {

struct Testimony {
  const Backend* backend = nullptr;
  Observation observation;
};

/// Outside runtimes have faults too, so one that agrees with all of Kernport's back ends is enough.
struct Verdict {
  enum class Kind {
    Agreed,
    Different,    // one of Kernport's back ends fails, or computes something else than `witness`
    Unconfirmed,  // Kernport's back ends agree, but no outside runtime ran the kernel
  };

  Kind kind = Kind::Agreed;
  const Testimony* suspect = nullptr;
  const Testimony* witness = nullptr;  // null if no other back end ran it
};

/// There is at least one testimony from Kernport, and those from outside come last.
Verdict judge(const std::vector<Testimony>& testimonies);

/// Such as "kernport: crash (SIGSEGV); kernport-serial: result 1; intel: result 1".
std::string describe(const std::vector<Testimony>& testimonies);

}  // namespace kernport::harness::fuzz
